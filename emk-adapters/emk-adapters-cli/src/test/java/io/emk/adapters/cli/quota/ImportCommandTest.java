package io.emk.adapters.cli.quota;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.EmkRun;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportCommandTest {
    private final Dump cluster = new Dump();

    @Test
    void theSampleGivesAShortFile() {
        assertThat(EmkRun.of("import", EmkRun.sample("cluster.yaml")).out()).isEqualTo("""
                # Each namespace is a tenant, now or later. Old quotas became ceilings: raise a max to let a tenant use idle room.
                apiVersion: emk.io/v1alpha1
                kind: EMK
                metadata: {name: main}
                spec:
                  mode: Recommend   # run emk check before you set Enforce
                  tenantSelector: {}
                  namespaceSelector:   # never default, kube-* or the operator's own, nor these, which look like add-ons
                    matchExpressions:
                    - {key: kubernetes.io/metadata.name, operator: NotIn, values: [monitoring]}
                ---
                # ResourceQuota reports/compute: requests.cpu=10, requests.memory=32Gi went into max. Delete it once the pool is Ready in Enforce.
                apiVersion: emk.io/v1alpha1
                kind: Tenant
                metadata: {name: reports}
                spec: {namespace: reports, max: {cpu: "10", memory: 32Gi}}
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hard: {cpu: 8, requests.cpu: 6}                  | {"cpu":"6"}            | Delete it once
            hard: {limits.cpu: 500m}                         | {"cpu":"500m"}         | Keep it for limits.cpu.
            hard: {memory: 1Gi, pods: 9, count/secrets: 5}   | {"memory":"1Gi"}       | Keep it for count/secrets, pods, and drop the rest
            hard: {requests.nvidia.com/gpu: 0}               | {"nvidia.com/gpu":"0"} | Delete it once
            hard: {nvidia.com/gpu: 1, requests.storage: 1Gi} |                        | gave no max. Keep it.
            hard: {cpu: 1}, scopes: [Terminating]            |                        | has scopes, and was not read. Keep it.
            """)
    void eachOldQuotaIsExplained(String spec, String max, String advice) {
        EmkRun run = cluster.quota("a/old", spec).run("import", "-o=json");
        assertThat(run.json().get("kind").asText()).isEqualTo("List");
        assertThat(run.json().at("/items/1/spec/max").toString()).isEqualTo(max == null ? "" : max);
        assertThat(run.err()).contains("ResourceQuota a/old", advice);
    }

    @Test
    void whatItWritesIsAPoolWithTheSameCeilings() {
        cluster.namespace("'no'")
                .quota("q, namespace: 'no'", "hard: {cpu: 1}")
                .namespace("dev, labels: {team: Data_Science}")
                .quota("dev/q", "hard: {cpu: 2, memory: 1Gi}")
                .namespace("prod, labels: {team: Data_Science}")
                .quota("prod/q", "hard: {cpu: 3}")
                .quota("payment-system/q", "hard: {cpu: 4}")
                .quota("kube-system/q", "hard: {cpu: 5}")
                .namespace("istio-system")
                .namespace("default")
                .namespace("'123'");
        String imported = cluster.run("import", "--group-by=team").out();
        assertThat(imported).contains("kube-system/q is outside the pool", "Keep it for memory");

        JsonNode tenants =
                cluster.append(imported).run("allocate", "-o=json").json().get("tenants");
        assertThat(tenants.valueStream()
                        .map(it -> it.get("id").asText()
                                + it.get("namespaces")
                                + it.at("/quota/cpu").asText()))
                .containsExactly(
                        "123[\"123\"]6",
                        "data-science[\"dev\",\"prod\"]5",
                        "no[\"no\"]1",
                        "payment-system[\"payment-system\"]4");
    }

    @Test
    void aCeilingThatManyShareIsWrittenOnce() {
        IntStream.range(0, 9)
                .forEach(i -> cluster.quota("team-%d/q".formatted(i), "hard: {cpu: %d}".formatted(i == 0 ? 8 : 2)));
        JsonNode items = cluster.run("import", "-o=json").json().get("items");
        assertThat(items.at("/0/spec/tenantDefaults/max/cpu").asText()).isEqualTo("2");
        assertThat(items.findValuesAsText("name")).containsExactly("main", "team-0");

        // The default would give this one a ceiling that it never had.
        assertThat(cluster.namespace("free").run("import").out()).doesNotContain("tenantDefaults");
    }

    @Test
    void badInputIsRefused() {
        EmkRun.of("import").assertRefused("--kubeconfig");
        EmkRun.withInput("{kind: list, items: []}", "import", "-").assertRefused("Write List");
        EmkRun.withInput("", "import", "-").assertRefused("empty");
        cluster.namespace("kube-system").run("import").assertRefused("no namespace but the system's");
        cluster.namespace("a").run("import", "--group-by=teem").assertRefused("'teem'", "no namespace has that label");
        cluster.quota("a/q", "hard: {cpu: lots}").run("import").assertRefused("line 4", "spec.hard.cpu");
    }
}
