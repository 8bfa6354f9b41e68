package io.emk.adapters.cli.quota;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.EmkRun;
import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.cli.harness.FakeKubelet;
import io.emk.adapters.cli.harness.OperatorProcess;
import io.emk.adapters.cli.harness.Outcome;
import io.emk.adapters.cli.harness.Release;
import io.emk.adapters.kubernetes.internal.Conditions;
import io.emk.adapters.kubernetes.internal.EmkStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Walks docs/adopting.md on a cluster that is in use, and then an upgrade from the last release. */
@Tag("servers")
class AdoptionTest {
    @RegisterExtension
    static final ControlPlane CLUSTER = new ControlPlane().withoutEmk();

    private static final String CHART =
            ControlPlane.PROJECT.resolve("deploy/helm/emk").toString();
    private static final String DUMP =
            "nodes,namespaces,resourcequotas,pods,deployments,replicasets,statefulsets,jobs,limitranges,emks,tenants";
    private static final List<String> RUNNING_IN = List.of("shop", "reports", "monitoring");

    private final Scene scene = new Scene(CLUSTER);
    private Path poolFile;
    private OperatorProcess operator;

    @Test
    @SuppressWarnings("try") // The kubelet works in the background.
    void fromOldQuotasToEmkAndOutAgain() throws Exception {
        try (FakeKubelet unused = new FakeKubelet(CLUSTER.admin())) {
            setUpAClusterInUse();
            Map<String, String> before = runningPods();
            importCheckAndFix();
            installWithHelm();
            recommend();
            enforce();
            shareEquallyAmongTeams();
            growBeyondTheNodes();
            goBackToRecommend();
            uninstallWithHelmWhileTheOperatorRuns();
            upgradeFromTheRelease();
            uninstallStartingWithTheNamespace();
            // A pod that was deleted or evicted at any step could not have come back under its uid.
            assertThat(runningPods()).containsAllEntriesOf(before);
        }
    }

    private void setUpAClusterInUse() {
        CLUSTER.createNode("node", "cpu=22500m,memory=64Gi", Map.of());
        RUNNING_IN.forEach(scene::namespaces);
        CLUSTER.apply("""
                ---
                {apiVersion: v1, kind: ResourceQuota, metadata: {name: old, namespace: reports}, spec: {hard: {requests.cpu: 3}}}
                ---
                {apiVersion: v1, kind: ResourceQuota, metadata: {name: old, namespace: shop}, spec: {hard: {pods: 20}}}
                ---
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: web, namespace: shop}
                spec:
                  replicas: 2
                  selector: {matchLabels: {app: web}}
                  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: c, image: none}]}}
                """);
        scene.workload("StatefulSet", "shop", 2, "1");
        scene.workload("StatefulSet", "reports", 3, "1");
        scene.workload("Deployment", "monitoring", 1, "1");
        await().until(() -> runningPods().size() == 8);
    }

    private void importCheckAndFix() {
        EmkRun imported = EmkRun.of("import", "--kubeconfig", CLUSTER.adminKubeconfig());
        assertThat(imported.out())
                .as(imported.err())
                .contains("reports/old: requests.cpu=3 went into max", "shop/old gave no max");
        poolFile = CLUSTER.write("pool.yaml", imported.out());

        assertThat(check(3, poolFile)).startsWith("error: shop/web: ").hasLineCount(1);
        addDefaultRequests();
        check(0, poolFile);
    }

    private void installWithHelm() throws IOException {
        CLUSTER.createNamespace("emk-system", Map.of("pod-security.kubernetes.io/enforce", "restricted"));
        CLUSTER.helm("install", "emk", CHART, "--wait");
        assertThat(scene.pods("emk-system")).isEqualTo(2);
        CLUSTER.awaitCrds();
        startOperator();
    }

    private void recommend() {
        CLUSTER.kubectl("apply", "-f", poolFile.toString());
        EmkStatus status = scene.awaitPool("main", "Recommended");
        assertThat(status.findings).isNull();
        assertThat(emksQuotas()).isEmpty();
        check(0);

        // The node, less the pods of monitoring and of EMK itself.
        assertThat(status.capacity.get("cpu")).hasToString("21");
        assertThat(status.tenants).singleElement().satisfies(shop -> {
            assertThat(shop.id).isEqualTo("shop");
            assertThat(shop.reason).isNotEmpty();
        });
        JsonNode offline = EmkRun.withInput(
                        CLUSTER.kubectl("get", DUMP, "-A", "-o", "yaml"), "allocate", "-", "-o=json")
                .json();
        assertThat(offline.at("/capacity/cpu").asText()).isEqualTo("21");
        assertThat(offline.get("tenants")
                        .valueStream()
                        .map(it -> it.at("/quota/cpu").asText()))
                .containsExactly(
                        scene.awaitTenant("reports", "Recommended")
                                .quota
                                .get("cpu")
                                .toString(),
                        status.tenants.get(0).quota.get("cpu").toString());

        // Two faults, which the status and the command must report alike.
        CLUSTER.kubectl("delete", "limitrange", "defaults", "-n", "shop");
        editPool("reclaim: Evict");
        await().untilAsserted(() ->
                assertThat(scene.pool("main").getStatus().findings).hasSize(2));
        assertThat(scene.pool("main").getStatus().findings.stream()
                        .map(it -> "%s: %s: %s".formatted(it.severity(), it.subject(), it.message())))
                .containsExactlyElementsOf(check(3).lines().toList())
                .anyMatch(it -> it.contains("may not create pods/eviction"));
        addDefaultRequests();
        editPool("reclaim: Attrition");
        await().until(() -> Conditions.isTrue(scene.pool("main").getStatus().conditions, "SafeToEnforce"));
    }

    private void enforce() {
        editPool("mode: Enforce");
        CLUSTER.kubectl("wait", "emk/main", "--for=jsonpath={.status.conditions[0].reason}=Enforced", "--timeout=2m");
        assertThat(emksQuotas()).containsExactlyInAnyOrder("shop", "reports");
        assertThatThrownBy(
                        () -> CLUSTER.helm("upgrade", "emk", CHART, "--set=features.quotas=false,features.ports=true"))
                .hasMessageContaining("would stay frozen");
        CLUSTER.kubectl("delete", "resourcequota", "old", "-n", "reports");
        assertThat(admits("reports", "1")).isFalse();
        assertThat(admits("shop", "1000")).isFalse();
        CLUSTER.kubectl("scale", "deployment/web", "-n", "shop", "--replicas=3");
        await().until(() -> runningPods().size() == 9);
    }

    private void shareEquallyAmongTeams() throws Exception {
        Map<String, String> teams = Map.of("a", "many", "b", "many", "c", "many", "d", "one");
        // Beside 3 CPUs for reports and 3 for shop, and some for its rollouts, the two teams have room for 12 pods.
        scene.apply(
                "---\n{apiVersion: emk.io/v1alpha1, kind: Tenant, metadata: {name: shop}, spec: {namespace: shop, min: {cpu: 3}, max: {cpu: 3}}}");
        editPool("groupBy: team, reserve: {cpu: 2.5}, holdDown: 0s");
        teams.forEach((name, team) -> CLUSTER.createNamespace(name, Map.of("team", team)));
        await().until(() ->
                teams.keySet().stream().allMatch(it -> scene.enforced(it).has("cpu")));
        teams.keySet().forEach(it -> CLUSTER.apply("""
                apiVersion: batch/v1
                kind: Job
                metadata: {name: work, namespace: %s}
                spec:
                  parallelism: 30
                  template:
                    metadata: {annotations: {run-for: "4"}}
                    spec: {restartPolicy: Never, containers: [{name: c, image: none, resources: {requests: {cpu: 1, memory: 1Mi}}}]}
                  completions: 100000
                """.formatted(it)));
        await().untilAsserted(() -> assertThat(scene.pool("main").getStatus().tenants)
                .map(it -> it.id + it.namespaces + it.used.get("cpu"))
                .containsExactly("many[a, b, c]6", "one[d]6"));
        String metrics = operator.get("/metrics").body();
        assertThat(metrics).containsPattern("emk_tenant_score\\{.*tenant=\"many\"");
        // The alerts must name series that exist. That of an unmet floor does so only while one is.
        assertThat(Pattern.compile("emk_(?!tenant_floor)\\w+")
                        .matcher(Files.readString(ControlPlane.PROJECT.resolve("deploy/alerts/rules.yaml")))
                        .results())
                .isNotEmpty()
                .allSatisfy(series -> assertThat(metrics).contains(series.group()));

        // A namespace that takes its labels off stays in its team, and limited.
        CLUSTER.kubectl("label", "namespace", "a", "team-");
        await().untilAsserted(() -> assertThat(scene.pool("main").getStatus().conditions)
                .anyMatch(it -> it.getReason().equals("NamespaceNotSelected")));
        assertThat(scene.quota("a").getMetadata().getAnnotations()).containsEntry("emk.io/tenant", "labels/many");
        assertThat(admits("a", "1000")).isFalse();
        CLUSTER.kubectl("label", "namespace", "a", "team=many");
        CLUSTER.kubectl("delete", "jobs", "--all", "-A");
    }

    private void growBeyondTheNodes() {
        assertThatThrownBy(() -> scene.pod("d", "large", "20", "")).hasMessageContaining("exceeded quota");
        editPool("growth: {cpu: 16}");
        await().untilAsserted(() -> scene.pod("d", "large", "20", ""));
        // No node has room for it, which is what an autoscaler must see.
        assertThat(CLUSTER.kubectl("get", "pod/large", "-n", "d", "-o", "jsonpath={.status.phase}"))
                .isEqualTo("Pending");
        CLUSTER.kubectl("delete", "pod/large", "-n", "d");
        editPool("growth: null");
        await().until(() -> !admits("d", "17"));
    }

    private void goBackToRecommend() {
        editPool("mode: Recommend");
        scene.awaitPool("main", "Recommended");
        await().until(() -> admits("d", "17"));
    }

    private void uninstallWithHelmWhileTheOperatorRuns() {
        awaitGarbageCollector();
        assertThat(operator.log()).doesNotContain("forbidden");
        CLUSTER.helm("uninstall", "emk");
        awaitNothingLeft();
        operator.kill();
        assertThat(CLUSTER.kubectl("get", "tenants", "-o", "name")).contains("reports");
        CLUSTER.kubectl("delete", "crds", "--all");
    }

    private void upgradeFromTheRelease() throws IOException {
        Path deploy = null;
        for (String path : Release.paths("deploy/.*")) {
            Path file = CLUSTER.write("release/" + path, Release.file(path));
            deploy = path.equals("deploy/kustomization.yaml") ? file.getParent() : deploy;
        }
        CLUSTER.kubectl("apply", "--server-side", "-k", String.valueOf(deploy));
        CLUSTER.awaitCrds();
        CLUSTER.apply(Release.file("samples/operator/pool.yaml").replace("search", "reports"));
        // As the release's operator wrote it: with no tenant's name.
        CLUSTER.tryKubectl(
                        """
                apiVersion: v1
                kind: ResourceQuota
                metadata:
                  name: emk
                  namespace: reports
                  labels: {app.kubernetes.io/managed-by: emk}
                  annotations: {emk.io/resources: "cpu,memory"}
                  ownerReferences: [{apiVersion: emk.io/v1alpha1, kind: EMK, name: main, uid: %s}]
                spec: {hard: {requests.cpu: 9, requests.memory: 40Gi}}
                """.formatted(scene.pool("main").getMetadata().getUid()),
                        "apply",
                        "--server-side",
                        "--field-manager=emk",
                        "-f",
                        "-")
                .orFail();
        String quota = scene.quota("reports").getMetadata().getUid();

        CLUSTER.helm("upgrade", "--install", "emk", CHART, "--take-ownership", "--force-conflicts", "--wait");
        startOperator();
        scene.awaitPool("main", "Enforced");
        assertThat(scene.quota("reports").getMetadata().getUid()).isEqualTo(quota);
        assertThat(emksQuotas()).containsExactlyInAnyOrder("reports", "tenant-shop");
        check(0);
    }

    private void uninstallStartingWithTheNamespace() {
        assertThat(operator.log()).doesNotContain("forbidden");
        operator.kill();
        CLUSTER.kubectl("delete", "namespace", "emk-system");
        assertThat(admits("reports", "1000")).isFalse();
        assertThat(admits("tenant-shop", "1")).isTrue();
        assertThat(CLUSTER.kubectl("get", "--raw", "/metrics"))
                .as("the series behind the alert EmkWebhookFailingOpen")
                .contains("apiserver_admission_webhook_fail_open_count{name=\"quotas.emk.io\"");
        awaitGarbageCollector();
        // Helm's record has gone with the namespace.
        CLUSTER.kubectl(
                "delete",
                "--ignore-not-found",
                "-k",
                ControlPlane.PROJECT.resolve("deploy").toString());
        awaitNothingLeft();
    }

    /** It looks for new kinds every 30 seconds, and this test can be quicker than that. */
    private void awaitGarbageCollector() {
        scene.apply(
                "---\n{apiVersion: emk.io/v1alpha1, kind: EMK, metadata: {name: probe}, spec: {capacity: {cpu: 1}}}");
        CLUSTER.kubectl("delete", "emk/probe", "--cascade=foreground", "--timeout=2m");
    }

    private void awaitNothingLeft() {
        await().until(() -> emksQuotas().isEmpty());
        await().until(() -> !CLUSTER.kubectl("get", "crds", "-o", "name").contains("emks."));
        assertThat(CLUSTER.kubectl(
                        "get",
                        "validatingwebhookconfigurations,mutatingwebhookconfigurations,validatingadmissionpolicies,validatingadmissionpolicybindings,clusterroles,clusterrolebindings",
                        "-o",
                        "name"))
                .doesNotContain("emk");
        assertThat(CLUSTER.kubectl("get", "crds,namespaces", "-o", "jsonpath={..deletionTimestamp}"))
                .isEmpty();
        await().until(() -> admits("reports", "1000"));
    }

    /** Runs what the chart's Deployment would, as its account, though on loopback. */
    private void startOperator() throws IOException {
        CLUSTER.renewOperatorKubeconfig();
        List<String> shipped = CLUSTER.admin()
                .apps()
                .deployments()
                .inNamespace("emk-system")
                .withName("emk")
                .require()
                .getSpec()
                .getTemplate()
                .getSpec()
                .getContainers()
                .get(0)
                .getArgs();
        operator = CLUSTER.startOperator(Stream.concat(
                        shipped.stream()
                                .skip(1)
                                .filter(it -> !it.matches("--(bind-address|http-port|webhook-port)=.*")),
                        Stream.of("--webhook-url=https://127.0.0.1:" + ControlPlane.freePort()))
                .toArray(String[]::new));
    }

    private void addDefaultRequests() {
        scene.apply(
                "---\n{apiVersion: v1, kind: LimitRange, metadata: {name: defaults, namespace: shop}, spec: {limits: [{type: Container, defaultRequest: {cpu: 100m, memory: 64Mi}}]}}");
    }

    private void editPool(String fields) {
        CLUSTER.kubectl("patch", "emk/main", "--type=merge", "-p", "spec: {%s}".formatted(fields));
    }

    private static String check(int status, Path... files) {
        EmkRun run =
                EmkRun.of(Stream.concat(Stream.of("check", "--kubeconfig", CLUSTER.adminKubeconfig()), Stream.of(files))
                        .toArray());
        assertThat(run.status()).as("%s", run).isEqualTo(status);
        return run.out();
    }

    private static boolean admits(String namespace, String cpu) {
        Outcome created = CLUSTER.tryKubectl(
                "---\n{apiVersion: v1, kind: Pod, metadata: {name: probe, namespace: %s}, spec: {containers: [{name: c, image: none, resources: {requests: {cpu: %s, memory: 1Mi}}}]}}"
                        .formatted(namespace, cpu),
                "create",
                "--dry-run=server",
                "-f",
                "-");
        assertThat(created.exitCode() == 0 || created.err().contains("exceeded quota"))
                .as(created.err())
                .isTrue();
        return created.exitCode() == 0;
    }

    private static List<String> emksQuotas() {
        return CLUSTER
                .admin()
                .resourceQuotas()
                .inAnyNamespace()
                .withLabel("app.kubernetes.io/managed-by", "emk")
                .list()
                .getItems()
                .stream()
                .map(it -> it.getMetadata().getNamespace())
                .toList();
    }

    /** Returns when each pod of the cluster's own workloads started, by its uid. */
    private static Map<String, String> runningPods() {
        return CLUSTER.admin().pods().inAnyNamespace().list().getItems().stream()
                .filter(it -> RUNNING_IN.contains(it.getMetadata().getNamespace()) && !it.isMarkedForDeletion())
                .filter(it -> it.getStatus().getPhase().equals("Running"))
                .collect(Collectors.toMap(
                        it -> it.getMetadata().getUid(), it -> it.getStatus().getStartTime()));
    }
}
