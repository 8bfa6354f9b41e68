package io.emk.adapters.cli.quota;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.cli.EmkRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OfflineVerdictsTest {
    @ParameterizedTest
    @MethodSource("io.emk.adapters.cli.quota.Verdict#all")
    void aFaultIsNamedWithItsLine(Verdict manifest) {
        if (manifest.refusal().isEmpty()) {
            assertThat(manifest.allocate().json().get("tenants")).hasSizeGreaterThan(1);
        } else {
            manifest.allocate().assertRefused("standard input, line 4", manifest.refusal());
        }
    }

    @Test
    void aTenantResourceIsRefusedAtTheLineOfItsField() {
        String tenant =
                "---\napiVersion: emk.io/v1alpha1\nkind: Tenant\nmetadata: {name: %s}\nspec:\n  max:\n    %s: 1\n";

        EmkRun.withInput(
                        tenant.formatted("a", "cpu") + tenant.formatted("b", "cpus"),
                        "allocate",
                        "-",
                        "--capacity=cpu=1")
                .assertRefused("line 14", "spec.max.cpus");
    }

    @Test
    void aPoolTeachesItsTenantsTheNamesInItsCapacity() {
        String tenant = "{apiVersion: emk.io/v1alpha1, kind: Tenant, metadata: {name: a}, spec: {max: {%s: 1}}}";

        assertThat(EmkRun.withInput(tenant.formatted("licences"), "allocate", "-", "--capacity=licences=5", "-o=json")
                        .json()
                        .at("/tenants/0/quota/licences")
                        .asText())
                .isEqualTo("1");
        EmkRun.withInput(tenant.formatted("licenses"), "allocate", "-", "--capacity=licences=5")
                .assertRefused("Did you mean 'licences'");
    }
}
