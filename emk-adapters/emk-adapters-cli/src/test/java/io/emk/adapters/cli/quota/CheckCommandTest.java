package io.emk.adapters.cli.quota;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.emk.adapters.cli.EmkRun;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest {
    private static final String TEMPLATE = "template: {%s}".formatted(Dump.NO_REQUESTS);

    private final Dump cluster = new Dump().namespace("shop");

    @Test
    void theSampleHasOneFault() throws IOException {
        EmkRun run = EmkRun.of("check", EmkRun.sample("cluster.yaml"), "-o=json");
        assertThat(run.status()).isEqualTo(3);
        assertThat(new ObjectMapper().readTree(run.out()).get("findings"))
                .singleElement()
                .satisfies(it -> {
                    assertThat(it.get("severity").asText()).isEqualTo("error");
                    assertThat(it.get("subject").asText()).isEqualTo("shop/web");
                    assertThat(it.get("message").asText()).contains("Deployment", "requests no cpu or memory");
                });
    }

    @Test
    void everyMakerOfPodsWithNoRequestsIsNamedOnce() {
        String ownedBy = ", ownerReferences: [{kind: %s, name: %s, controller: true}]";
        cluster.pool("namespaceSelector: {}")
                .add("apps/v1", "Deployment", "shop/asleep", "spec: {replicas: 0, %s}".formatted(TEMPLATE))
                .add("apps/v1", "Deployment", "shop/web", "spec: {%s}".formatted(TEMPLATE))
                .add(
                        "apps/v1",
                        "ReplicaSet",
                        "shop/web-1" + ownedBy.formatted("Deployment", "web"),
                        "spec: {%s}".formatted(TEMPLATE))
                .add("v1", "Pod", "shop/web-1-a" + ownedBy.formatted("ReplicaSet", "web-1"), Dump.NO_REQUESTS)
                .add("apps/v1", "DaemonSet", "shop/agent", "spec: {%s}".formatted(TEMPLATE))
                .add("batch/v1", "CronJob", "shop/nightly", "spec: {jobTemplate: {spec: {%s}}}".formatted(TEMPLATE))
                .add("v1", "Pod", "shop/exec-1" + ownedBy.formatted("SparkApplication", "etl"), Dump.NO_REQUESTS)
                .add("v1", "Pod", "shop/exec-2" + ownedBy.formatted("SparkApplication", "etl"), Dump.NO_REQUESTS)
                .add(
                        "apps/v1",
                        "StatefulSet",
                        "shop/init",
                        "spec: {template: {spec: {initContainers: [{name: i}], %s}}}".formatted(Dump.requesting(1)))
                .add(
                        "batch/v1",
                        "Job",
                        "shop/limited",
                        "spec: {template: {spec: {containers: [{name: c, resources: {limits: {cpu: 1, memory: 1Gi}}}]}}}")
                .add("apps/v1", "Deployment", "kube-system/dns", "spec: {%s}".formatted(TEMPLATE));
        assertThat(findings(3))
                .map(it -> it.split(": ", -1)[1])
                .containsExactly("shop/agent", "shop/asleep", "shop/etl", "shop/init", "shop/nightly", "shop/web");

        cluster.add("v1", "LimitRange", "shop/cpu", "spec: {limits: [{type: Container, default: {cpu: 1}}]}");
        assertThat(findings(3)).hasSize(6).allMatch(it -> it.contains("requests no memory,"));
        cluster.add(
                "v1",
                "LimitRange",
                "shop/memory",
                "spec: {limits: [{type: Container, defaultRequest: {memory: 1Gi}}]}");
        assertThat(findings(0)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tenants: [{id: t, namespace: shop, max: {cpu: 4}}]      | 0 |
            tenants: [{id: t, namespace: shop, max: {cpu: 3}}]      | 3 | error: shop/big: This Job requests cpu=4 for one pod, above the max of tenant 't', cpu=3
            tenants: [{id: t, namespace: shop, parent: p}, {id: p, max: {cpu: 1}}] | 3 | above the max of tenant 'p'
            namespaceSelector: {}, capacity: {cpu: 2}               | 3 | above the pool's capacity, cpu=2
            tenants: [{id: t, namespace: shop, min: {cpu: 17}}]     | 3 | error: main: The floors add up to cpu=17, above the capacity of cpu=16
            tenants: [{id: t, namespace: shop, min: {cpu: 9}, parent: p}, {id: p, min: {cpu: 9}}] | 0 |
            tenants: [{id: t, namespace: shop, max: {pods: 3}}]     | 0 | warning: t: The pool does not divide pods
            tenants: [{id: t, namespace: shopp}]                    | 3 | error: t: The namespace 'shopp' does not exist
            tenants: [{id: t, namespace: new, isolation: {}}]       | 0 |
            tenants: [{id: t, namespaceSelector: {matchLabels: {a: b}}}] | 3 | error: t: Its namespaceSelector matches no namespace
            namespaceSelector: {matchLabels: {a: b}}                | 3 | spec.namespaceSelector matches no namespace
            tenantSelector: {matchLabels: {a: b}}                   | 3 | spec.tenantSelector matches no Tenant
            namespaceSelector: {}, groupBy: teem                    | 3 | spec.groupBy is 'teem'
            namespaceSelector: {}, nodeSelector: {matchLabels: {a: b}} | 3 | Check nodeSelector
            namespaceSelector: {}, capacity: {licences: 5}          | 3 | No ResourceQuota can limit 'licences'
            mode: Recommend                                         | 3 | The pool has no tenants
            """)
    void aDeclarationIsHeldAgainstTheCluster(String pool, int status, String finding) {
        cluster.pool(pool)
                .add("batch/v1", "Job", "shop/big", "spec: {template: {spec: {%s}}}".formatted(Dump.requesting(4)));
        assertFinding(status, finding);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            max: {cpu: 4} | hard: {cpu: 4}                        | 0 |
            max: {cpu: 8} | hard: {limits.cpu: 4}                 | 0 | warning: shop/old: This ResourceQuota binds first, at cpu=4
            min: {cpu: 8} | hard: {cpu: 4}                        | 3 | error: shop/old: This ResourceQuota binds first, at cpu=4, below the floor
            min: {cpu: 8} | hard: {cpu: 4}, scopes: [Terminating] | 0 |
            """)
    void anotherQuotaMayBindFirst(String tenant, String quota, int status, String finding) {
        cluster.pool("tenants: [{id: t, namespace: shop, %s}]".formatted(tenant))
                .quota("shop/old", quota);
        assertFinding(status, finding);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                     | ClusterIP    | 3 | error: shop/site, warning: shop/web
            {allowFrom: [ingress]} | ClusterIP    | 0 |
            {allowFrom: [ingress]} | LoadBalancer | 3 | error: shop/web
            {networkPolicy: false} | LoadBalancer | 0 |
            """)
    void isolationMayFenceOffIngress(String isolation, String type, int status, String subjects) {
        // Isolation's own LimitRange fills in this Deployment's requests.
        cluster.pool("namespaceSelector: {}, tenantDefaults: {isolation: %s}".formatted(isolation))
                .add("apps/v1", "Deployment", "shop/app", "spec: {%s}".formatted(TEMPLATE))
                .add("v1", "Service", "shop/web", "spec: {type: %s}".formatted(type))
                .add("networking.k8s.io/v1", "Ingress", "shop/site", "spec: {}");
        assertThat(String.join(
                        ", ",
                        findings(status).stream()
                                .map(it -> it.replaceFirst(": Isolation.*", ""))
                                .toList()))
                .isEqualTo(subjects == null ? "" : subjects);
    }

    @Test
    void aWorkloadThatIsCutShortIsRefusedAtItsLine() {
        cluster.add("apps/v1", "Deployment", "shop/web", "spec: {replicas: 2}")
                .run("check")
                .assertRefused("line 3", "containers is missing");
    }

    private void assertFinding(int status, String finding) {
        if (finding == null) {
            assertThat(findings(status)).isEmpty();
        } else {
            assertThat(findings(status)).singleElement().asString().contains(finding);
        }
    }

    private List<String> findings(int status) {
        EmkRun run = cluster.run("check");
        assertThat(run.status()).as("%s", run).isEqualTo(status);
        return run.out().lines().filter(it -> it.matches("(error|warning): .*")).toList();
    }
}
