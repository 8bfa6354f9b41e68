package io.emk.adapters.cli.quota;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.cli.harness.Release;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A real API server, upgraded from the last release's CRDs, and the operator, against {@code emk allocate}. */
@Tag("servers")
class OneVerdictTest {
    @RegisterExtension
    static final ControlPlane CLUSTER = new ControlPlane().withoutControllers().deploying("quotas");

    private static final Set<String> FAULTS =
            Set.of("InvalidSpec", "DuplicateId", "InvalidParent", "SystemNamespace", "NamespaceConflict");

    private static final List<JsonNode> STORED = new ArrayList<>();
    private static final Set<String> ADMITTED = new HashSet<>();

    @BeforeAll
    static void upgradeAndApplyTheTable() throws Exception {
        for (String kind : List.of("emks", "tenants", "hostpools", "spotscalers", "portledgers")) {
            String crd = Release.file("deploy/crds/%s.emk.io.yaml".formatted(kind));
            assertThat(CLUSTER.tryKubectl(crd, "apply", "--server-side", "--force-conflicts", "-f", "-")
                            .exitCode())
                    .isZero();
        }
        for (String sample : List.of("host-pool.yaml", "spot-scaler.yaml", "port-ledgers.yaml")) {
            CLUSTER.apply(Release.file("samples/" + sample));
        }
        CLUSTER.apply(
                Release.file(
                        "emk-adapters/emk-adapters-kubernetes/src/test/resources/io/emk/adapters/kubernetes/quota/v1alpha1.yaml"));
        CLUSTER.apply(
                "---\n{apiVersion: emk.io/v1alpha1, kind: EMK, metadata: {name: plain}, spec: {capacity: {cpu: 1}}}");
        get("emks,tenants,hostpools,spotscalers,portledgers").get("items").forEach(STORED::add);
        assertThat(STORED).noneMatch(it -> it.get("spec").has("holdDown"));

        CLUSTER.kubectl(
                "apply",
                "--server-side",
                "--force-conflicts",
                "-f",
                ControlPlane.PROJECT.resolve("deploy/crds").toString());
        await().until(() -> get("emk/plain").get("spec").has("holdDown"));
        Verdict.all().parallelStream()
                .filter(it -> CLUSTER.tryKubectl(it.yaml(), "create", "-f", "-").exitCode() == 0)
                .forEachOrdered(it -> ADMITTED.add(it.pool()));
        CLUSTER.startOperator("--enable", "quotas");
    }

    @Test
    void theVerdictsAndTheScoresAgree() throws IOException {
        await().untilAsserted(() -> {
            JsonNode all = get("emks,tenants").get("items");
            for (Verdict manifest : Verdict.all()) {
                List<JsonNode> objects = all.valueStream()
                        .filter(it -> Stream.of("/metadata/name", "/metadata/labels/pool")
                                .anyMatch(path -> it.at(path).asText().equals(manifest.pool())))
                        .toList();
                if (!ADMITTED.contains(manifest.pool())) {
                    assertThat(manifest.refusal())
                            .as("%s, which the server refuses", manifest)
                            .isNotEmpty();
                    continue;
                }
                assertThat(objects).as("%s", manifest).allMatch(it -> it.has("status"));
                boolean setAside = objects.stream()
                        .flatMap(it -> it.get("status").findValuesAsText("reason").stream())
                        .anyMatch(FAULTS::contains);
                assertThat(setAside)
                        .as("%s: %s", manifest, objects)
                        .isEqualTo(!manifest.refusal().isEmpty());
                if (!setAside) {
                    JsonNode scores = objects.get(0).at("/status/scores");
                    for (JsonNode tenant : manifest.allocate().json().get("tenants")) {
                        assertThat(scores.path(tenant.get("id").asText()).asDouble(-1))
                                .as("%s", manifest)
                                .isCloseTo(tenant.get("score").asDouble(), within(1e-3));
                    }
                }
            }
        });
    }

    @Test
    void whatWasStoredUnderTheReleasedCrdsOpensWhole() throws IOException {
        assertThat(STORED.stream().map(it -> it.get("kind").asText()).distinct())
                .hasSize(5);
        for (JsonNode before : STORED) {
            JsonNode now = get(before.get("kind").asText() + "/"
                    + before.at("/metadata/name").asText());
            before.get("spec")
                    .forEachEntry((field, value) ->
                            assertThat(now.get("spec").get(field)).as(field).isEqualTo(value));
        }
        assertThat(get("emk/plain").at("/spec/reclaim").asText()).isEqualTo("Attrition");
        await().untilAsserted(() ->
                assertThat(get("emk/main").at("/status/scores").has("retail")).isTrue());
    }

    private static JsonNode get(String what) throws IOException {
        return new ObjectMapper().readTree(CLUSTER.kubectl("get", what, "-o", "json"));
    }
}
