package io.emk.adapters.kubernetes.quota;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.kubernetes.Yaml;
import io.emk.adapters.spec.Membership;
import io.emk.adapters.spec.Problem;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.types.Resources;
import java.time.Instant;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmkPoolsTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            {id: a}, {id: b, parent: a}                                       | ok ok
            {id: a}, {id: a, namespace: x}, {id: b}                           | DuplicateId DuplicateId ok
            {id: a}, {id: b, namespace: tenant-a}                             | NamespaceConflict NamespaceConflict
            {id: a}, {id: b, namespace: tenant-a, parent: a}                  | ok ok
            {id: a, namespace: kube-public}, {id: b, namespace: ops}          | SystemNamespace SystemNamespace
            {id: Shop}, {id: Cart, namespace: cart}                           | InvalidSpec ok
            {id: a, min: {cpu: 2}, max: {cpu: 1}}                             | InvalidSpec
            {id: a, cpuRequest: 1, requests: {cpu: 1}}                        | InvalidSpec
            {id: a, parent: b}, {id: b, parent: a}, {id: c, parent: c}        | InvalidParent InvalidParent InvalidParent
            {id: a, memoryRequest: 5m}, {id: b, parent: a}                    | InvalidSpec InvalidParent
            {id: a}, {id: b, parent: a}, {id: c, parent: b, weight: -1}       | EmptyGroup EmptyGroup InvalidSpec
            """)
    void aFaultyTenantIsSetAsideWithItsReason(String tenants, String reasons) {
        assertThat(reasons(pool("p", "tenants: [" + tenants + "]"))).isEqualTo(reasons);
    }

    @Test
    void aPoolThatRecommendsDoesNotDisturbOneThatEnforces() {
        EmkResource trial = pool("a-trial", "tenants: [{id: a}]");
        EmkResource live = pool("live", "mode: Enforce, tenants: [{id: a}]");

        assertThat(reasons(live, trial)).isEqualTo("ok");
        assertThat(reasons(trial, live)).isEqualTo("NamespaceConflict");
    }

    @Test
    void onlyOneOfTwoPoolsReportsOnATenant() {
        List<TenantResource> tenants = List.of(Yaml.read(TenantResource.class, "metadata: {name: t}"));
        EmkResource a = pool("a", "tenantSelector: {}");
        EmkResource b = pool("b", "tenantSelector: {}");

        assertThat(EmkPools.of(a, List.of(b), tenants, List.of(), "ops")
                        .sources
                        .get(0)
                        .reportedHere())
                .isTrue();
        assertThat(EmkPools.of(b, List.of(a), tenants, List.of(), "ops")
                        .sources
                        .get(0)
                        .reportedHere())
                .isFalse();
        assertThat(EmkPools.unpooled(List.of(pool("c", "")), tenants)).isEqualTo(tenants);
    }

    @Property(seed = "5", tries = 100)
    void whoeverIsLeftFormsAValidSnapshot(@ForAll @Size(max = 8) List<@IntRange(max = 79) Integer> links) {
        String tenants = links.stream()
                .map(link -> "{id: t%d%s}".formatted(link % 8, link / 8 < 7 ? ", parent: t" + link / 8 : ""))
                .collect(joining(", "));
        List<Membership.Member> members = members(pool("p", "tenants: [" + tenants + "]"));

        QuotaSnapshot.Builder snapshot = QuotaSnapshot.builder(Instant.EPOCH, Resources.parse("cpu=1"));
        members.stream().filter(it -> it.problem().isEmpty()).forEach(it -> snapshot.add(it.tenant()));

        assertThat(snapshot.build().tenants()).hasSize((int)
                members.stream().filter(it -> it.problem().isEmpty()).count());
    }

    static EmkResource pool(String name, String spec) {
        return Yaml.read(EmkResource.class, "metadata: {name: %s, uid: %1$s}, spec: {%s}".formatted(name, spec));
    }

    private static List<Membership.Member> members(EmkResource pool, EmkResource... others) {
        return EmkPools.of(pool, List.of(others), List.of(), List.of(), "ops")
                .membership
                .apply("ops")
                .check();
    }

    private static String reasons(EmkResource pool, EmkResource... others) {
        return members(pool, others).stream()
                .map(it -> it.problem().map(Problem::reason).orElse("ok"))
                .collect(joining(" "));
    }
}
