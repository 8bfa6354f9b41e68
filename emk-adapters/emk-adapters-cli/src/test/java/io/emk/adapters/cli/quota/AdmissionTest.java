package io.emk.adapters.cli.quota;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.cli.harness.OperatorProcess;
import io.emk.adapters.cli.harness.Outcome;
import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.quota.EmkResource;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The pod webhook, under the rights of deploy/quotas. Each test has a pool of its own. */
@Tag("servers")
class AdmissionTest {
    @RegisterExtension
    static final ControlPlane CLUSTER = new ControlPlane()
            .deploying("quotas")
            .withApiServerFlags("--watch-cache-sizes=resourcequotas#0")
            .withControllerManagerFlags("--kube-api-qps=200");

    private static final Scene SCENE = new Scene(CLUSTER);
    private static final int TENANTS = 50;
    private static final int PODS = 1000;
    private static OperatorProcess leader;

    private record Request(String namespace, String name, int millicores) {
        void create() {
            SCENE.pod(namespace, name, millicores + "m", "");
        }
    }

    @BeforeEach
    void startALeader() {
        if (leader == null || !leader.isAlive()) {
            String url = freeUrl();
            leader = CLUSTER.startOperator("--leader-elect", "--enable=quotas", "--webhook-url=" + url);
            await().until(() -> CLUSTER.kubectl("get", "validatingwebhookconfiguration", "emk-quotas", "-o", "yaml")
                            .contains(url)
                    || !hasPools());
        }
    }

    @Test
    void aThousandBarePodsAreAllAdmittedWithFewWrites() throws Exception {
        List<Request> pods = unevenPool("many");
        double writesBefore = Scene.meter(leader, "emk_quota_writes_total", "many");
        Queue<String> refusals = new ConcurrentLinkedQueue<>();

        Requests.inParallel(pods, pod -> {
            try {
                pod.create();
            } catch (KubernetesClientException e) {
                refusals.add(Requests.describe(e));
            }
        });

        await().until(() ->
                Amounts.read(SCENE.pool("many").getStatus().used).get("cpu") == total(pods) || !refusals.isEmpty());
        double writes = Scene.meter(leader, "emk_quota_writes_total", "many") - writesBefore;
        System.out.printf("%d of %d pods were refused, with %.0f quota writes.%n", refusals.size(), PODS, writes);
        assertThat(refusals).isEmpty();
        assertThat(writes).isBetween(1.0, 0.6 * PODS);
        assertThat(QuotaAudit.of(SCENE.admin(), "many-", capacity(pods)).breaches())
                .isEmpty();
    }

    @Test
    void killingTheLeaderHalfWayOvercommitsNothing() {
        List<Request> pods = unevenPool("kill");
        OperatorProcess standby = CLUSTER.startOperator("--leader-elect", "--webhook-url=" + freeUrl());
        AtomicInteger started = new AtomicInteger();

        Requests.inParallel(pods, pod -> {
            if (started.incrementAndGet() == PODS / 2) {
                leader.kill();
            }
            // Until the standby leads, a pod beyond its quota is refused.
            await().pollInSameThread().until(() -> {
                pod.create();
                return true;
            });
        });

        leader = standby;
        QuotaAudit audit = QuotaAudit.of(SCENE.admin(), "kill-", capacity(pods));
        assertThat(audit.versionsSeen()).isGreaterThan(PODS);
        assertThat(audit.breaches()).isEmpty();
    }

    @Test
    void aBlockedTenantIsToldWhyAndItsPodIsDemand() {
        pool("told", "cpu: 10");
        SCENE.pod("told-other", "filler", "9", "");

        Outcome refused = CLUSTER.tryKubectl(pod("told", "late", 4), "create", "-f", "-");

        assertThat(refused.err())
                .contains("Warning: ", "cpu", "exceeded quota: emk")
                .doesNotContain("told-other");
        assertThat(CLUSTER.kubectl("get", "events", "-n", "told"))
                .contains("QuotaBlocked", "pod/late")
                .doesNotContain("told-other");
        await().until(() -> SCENE.enforced("told-other").get("cpu") < 9000);
    }

    @Test
    void aDryRunChangesNothingAndResizesAndClaimsGetRoom() {
        pool("kinds", "cpu: 10, disk: 100Gi");
        Resources before = SCENE.written("kinds");

        CLUSTER.tryKubectl(pod("kinds", "trial", 9), "create", "--dry-run=server", "-f", "-");
        assertThat(SCENE.written("kinds")).isEqualTo(before);
        assertThat(before.get("cpu")).isLessThan(9000);
        assertThat(before.get("disk")).isLessThan(90L << 30);

        CLUSTER.apply(pod("kinds", "app", 1));
        CLUSTER.kubectl(
                "patch",
                "pod",
                "app",
                "-n",
                "kinds",
                "--subresource=resize",
                "-p",
                "{\"spec\":{\"containers\":[{\"name\":\"c\",\"resources\":{\"requests\":{\"cpu\":\"9\"}}}]}}");
        SCENE.apply(
                "---\n{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: kinds}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 90Gi}}}}");
        assertThat(Resources.parse("cpu=9,disk=90Gi").fitsIn(SCENE.enforced("kinds")))
                .isTrue();
    }

    @Test
    void withEmkStuckLimitsHoldAndPodsWithinTheirQuotaPass() {
        pool("down", "cpu: 10");
        long quota = SCENE.enforced("down").get("cpu");
        leader.signal("STOP");
        try {
            SCENE.pod("down", "within", quota + "m", "");
        } finally {
            leader.signal("CONT");
            leader.terminate();
        }

        // On waking, the leader may still have answered the call for the first pod, and raised the quota.
        long beyond = SCENE.written("down").get("cpu") - quota + 1;
        assertThatThrownBy(() -> SCENE.pod("down", "beyond", beyond + "m", ""))
                .hasMessageContaining("exceeded quota: emk");
    }

    private static void pool(String name, String capacity) {
        SCENE.namespaces(name, name + "-other");
        Stream.of(name, name + "-other").forEach(it -> SCENE.tenant(it, name, ""));
        enforce(name, capacity);
    }

    /** Makes a pool in which tenant k gets pods in proportion to 1/k, and which they fill to 85%. */
    private static List<Request> unevenPool(String name) {
        Random random = new Random(1);
        List<Request> pods = IntStream.range(0, PODS)
                .mapToObj(i -> new Request(
                        name + "-" + (int) Math.pow(TENANTS + 1, random.nextDouble()),
                        "p" + i,
                        250 << random.nextInt(4)))
                .toList();
        Requests.inParallel(
                IntStream.rangeClosed(1, TENANTS).mapToObj(i -> name + "-" + i).toList(), tenant -> {
                    SCENE.namespaces(tenant);
                    SCENE.tenant(tenant, name, "");
                });
        enforce(name, "cpu: " + capacity(pods).get("cpu") + "m");
        await().until(() -> SCENE.pool(name).getStatus().tenantCount == TENANTS
                && SCENE.enforced(name + "-" + TENANTS).has("cpu"));
        return pods;
    }

    private static void enforce(String pool, String capacity) {
        SCENE.pool(pool, "mode: Enforce, capacity: {" + capacity + "}");
        SCENE.awaitPool(pool, "Enforced");
        await().until(() -> CLUSTER.kubectl("get", "validatingwebhookconfiguration", "emk-quotas", "-o", "yaml")
                .contains("/pods/"));
    }

    private static boolean hasPools() {
        return !SCENE.admin().resources(EmkResource.class).list().getItems().isEmpty();
    }

    private static long total(List<Request> pods) {
        return pods.stream().mapToLong(Request::millicores).sum();
    }

    private static Resources capacity(List<Request> pods) {
        return Resources.of("cpu", total(pods) * 100 / 85);
    }

    private static String pod(String namespace, String name, int cpus) {
        return "---\n{apiVersion: v1, kind: Pod, metadata: {name: %s, namespace: %s}, spec: {containers: [{name: c, image: none, resources: {requests: {cpu: %d}}}]}}"
                .formatted(name, namespace, cpus);
    }

    private static String freeUrl() {
        return "https://127.0.0.1:" + ControlPlane.freePort();
    }
}
