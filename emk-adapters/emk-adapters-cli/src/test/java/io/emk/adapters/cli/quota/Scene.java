package io.emk.adapters.cli.quota;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.cli.harness.OperatorProcess;
import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.EmkStatus;
import io.emk.adapters.kubernetes.internal.TenantStatus;
import io.emk.adapters.kubernetes.quota.EmkResource;
import io.emk.adapters.kubernetes.quota.TenantResource;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Sets up and looks at pools, tenants and workloads as an administrator. A tenant's namespace has its name. */
final class Scene {
    private final ControlPlane cluster;

    Scene(ControlPlane cluster) {
        this.cluster = cluster;
    }

    KubernetesClient admin() {
        return cluster.admin();
    }

    /** Creates or updates an object. It is quicker than kubectl. */
    @SuppressWarnings("AnnotateFormatMethod")
    void apply(String yaml, Object... values) {
        HasMetadata object = admin().getKubernetesSerialization().unmarshal(yaml.formatted(values));
        admin().resource(object).forceConflicts().serverSideApply();
    }

    void namespaces(String... names) {
        List.of(names).forEach(name -> cluster.createNamespace(name, Map.of()));
    }

    /** Applies a pool that selects the Tenants labelled with its name. */
    void pool(String name, String fields) {
        apply(
                "---\n{apiVersion: emk.io/v1alpha1, kind: EMK, metadata: {name: %s}, spec: {tenantSelector: {matchLabels: {pool: %1$s}}, %s}}",
                name, fields);
    }

    void tenant(String name, String pool, String fields) {
        apply(
                "---\n{apiVersion: emk.io/v1alpha1, kind: Tenant, metadata: {name: %s, labels: {pool: %s}}, spec: {%s%s}}",
                name, pool, fields.contains("namespace:") ? "" : "namespace: " + name + ", ", fields);
    }

    /** Applies a Deployment, StatefulSet or Job named {@code app}. */
    void workload(String kind, String namespace, int pods, String cpu) {
        String size = kind.equals("Job")
                ? "parallelism: %d, completions: %1$d".formatted(pods)
                : "replicas: %d, selector: {matchLabels: {app: %s}}".formatted(pods, kind);
        apply(
                """
                apiVersion: %s/v1
                kind: %s
                metadata: {name: app, namespace: %s}
                spec: {%s, %s template: {metadata: {labels: {app: %2$s}}, spec: {restartPolicy: %s, containers: [%s]}}}
                """,
                kind.equals("Job") ? "batch" : "apps",
                kind,
                namespace,
                size,
                kind.equals("StatefulSet") ? "podManagementPolicy: Parallel," : "",
                kind.equals("Job") ? "Never" : "Always",
                container(cpu));
    }

    void pod(String namespace, String name, String cpu, String node) {
        String yaml =
                "---\n{apiVersion: v1, kind: Pod, metadata: {name: %s, namespace: %s}, spec: {nodeName: '%s', containers: [%s]}}";
        admin().resource(admin().getKubernetesSerialization()
                        .unmarshal(yaml.formatted(name, namespace, node, container(cpu)), Pod.class))
                .create();
    }

    int pods(String namespace) {
        return admin().pods().inNamespace(namespace).list().getItems().size();
    }

    ResourceQuota quota(String namespace) {
        return admin().resourceQuotas().inNamespace(namespace).withName("emk").get();
    }

    Resources written(String namespace) {
        return Amounts.read(quota(namespace).getSpec().getHard());
    }

    Resources enforced(String namespace) {
        return Amounts.read(quota(namespace).getStatus().getHard());
    }

    void awaitEnforced(String namespace, String amounts) {
        await().untilAsserted(() -> assertThat(enforced(namespace)).isEqualTo(Resources.parse(amounts)));
    }

    EmkResource pool(String name) {
        return admin().resources(EmkResource.class).withName(name).require();
    }

    TenantResource tenant(String name) {
        return admin().resources(TenantResource.class).withName(name).require();
    }

    /** Waits until the pool's Ready condition has this reason for its latest spec. */
    EmkStatus awaitPool(String name, String reason) {
        await().untilAsserted(() -> {
            EmkResource pool = pool(name);
            assertThat(pool.getStatus()).isNotNull();
            assertThat(pool.getStatus().observedGeneration)
                    .isEqualTo(pool.getMetadata().getGeneration());
            assertThat(pool.getStatus().conditions).first().returns(reason, Condition::getReason);
        });
        return pool(name).getStatus();
    }

    /** Waits until one of the tenant's conditions has this reason for its latest spec. */
    TenantStatus awaitTenant(String name, String reason) {
        await().untilAsserted(() -> {
            TenantResource tenant = tenant(name);
            assertThat(tenant.getStatus()).isNotNull();
            assertThat(tenant.getStatus().observedGeneration)
                    .isEqualTo(tenant.getMetadata().getGeneration());
            assertThat(tenant.getStatus().conditions)
                    .anyMatch(it -> it.getReason().equals(reason));
        });
        return tenant(name).getStatus();
    }

    static double meter(OperatorProcess operator, String name, String pool) throws Exception {
        String series = "%s{pool=\"%s\"} ".formatted(name, pool);
        return operator.get("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(series))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .sum();
    }

    /** Returns how a dashboard's series begin in a scrape. TakeBackOnClusterTest looks for those that need a loan, a wait or the webhook. */
    static List<String> lastingMetersIn(String dashboard) {
        return Pattern.compile("emk_\\w+")
                .matcher(dashboard)
                .results()
                .map(MatchResult::group)
                .filter(it -> !it.matches(
                        "emk_(tenant_(lent|borrowed|blocked_seconds|floor_unmet_seconds)|admission_reviews_total)"))
                .map(it -> "\n" + it + "{")
                .toList();
    }

    static void awaitCycles(OperatorProcess operator, String pool, int cycles) throws Exception {
        double before = meter(operator, "emk_quota_cycle_seconds_count", pool);
        await().until(() -> meter(operator, "emk_quota_cycle_seconds_count", pool) >= before + cycles);
    }

    private static String container(String cpu) {
        return "{name: c, image: none, resources: {requests: {cpu: '%s', memory: 1Mi}}}".formatted(cpu);
    }
}
