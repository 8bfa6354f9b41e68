package io.emk.adapters.cli.quota;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.cli.harness.OperatorProcess;
import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.quota.QuotaApplier;
import io.emk.adapters.kubernetes.quota.QuotaReading;
import io.emk.adapters.kubernetes.quota.QuotaSnapshotReader;
import io.emk.model.policy.quota.QuotaPlanner;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The sum of the quotas stays within the capacity, whatever goes wrong. */
@Tag("servers")
class QuotaSafetyTest {
    @RegisterExtension
    static final ControlPlane CLUSTER =
            new ControlPlane().deploying("quotas").withApiServerFlags("--watch-cache-sizes=resourcequotas#0");

    private static final Scene SCENE = new Scene(CLUSTER);

    // More than the controller manager's burst of 30, so that status.hard really lags.
    private static final int TENANTS = 40;
    private static final Resources CAPACITY = Resources.parse("cpu=100,memory=100Gi");

    @Test
    void noWriteTakesTheSumAboveCapacityThroughShiftsAKillAndARestart() {
        IntStream.range(0, TENANTS).forEach(i -> SCENE.namespaces("s-" + i));
        try (OperatorProcess operator = CLUSTER.startOperator()) {
            shift(0);
            settle(0);

            shift(1);
            awaitClosely(() -> SCENE.written("s-0").get("cpu") < 4000);
            operator.kill();
            assertThat(IntStream.range(0, TENANTS).filter(i -> i % 2 == 1))
                    .as("the kill came in mid-apply")
                    .anyMatch(i -> SCENE.written("s-" + i).get("cpu") < 4000);
            operator.start();
            settle(1);

            shift(2);
            awaitClosely(() -> SCENE.written("s-1").get("cpu") < 4000);
            CLUSTER.restartApiServer();
            settle(2);
        }

        QuotaAudit audit = QuotaAudit.of(SCENE.admin(), "s-", CAPACITY);
        System.out.println("Versions of quotas audited: " + audit.versionsSeen());
        assertThat(audit.versionsSeen()).isGreaterThan(6 * TENANTS);
        assertThat(audit.breaches()).isEmpty();

        CLUSTER.kubectl("patch", "quota", "emk", "-n", "s-1", "-p", "{\"spec\":{\"hard\":{\"requests.cpu\":\"50\"}}}");
        assertThat(QuotaAudit.of(SCENE.admin(), "s-", CAPACITY).breaches())
                .as("a planted breach")
                .isNotEmpty();
        SCENE.admin().resource(SCENE.pool("shifting")).delete();
    }

    @Test
    void aLateWriteLandsOnNoLaterVersionNorOnAQuotaThatItWasToCreate() throws Exception {
        try (Direct direct = new Direct("retry")) {
            direct.declare(4, 4);
            direct.proxy.faults.addAll(List.of(FaultyProxy.TIME_OUT, 500));
            assertThat(direct.cycle().failed()).hasSize(2);
            direct.cycle();
            assertThat(direct.proxy.deliverLate()).isEqualTo(409);

            direct.declare(2, 4);
            direct.proxy.requests.clear();
            direct.proxy.faults.addAll(List.of(409, FaultyProxy.TIME_OUT));
            assertThat(direct.cycle().failed()).containsOnlyKeys("retry-a");
            assertThat(direct.cycle().written()).containsOnlyKeys("retry-a");

            assertThat(SCENE.written("retry-a").get("cpu")).isEqualTo(2000);
            assertThat(direct.proxy.requests).containsExactly("PATCH", "GET", "PATCH", "PATCH");
            assertThat(direct.proxy.deliverLate()).isEqualTo(409);
        }
    }

    @Test
    void roomIsKeptForAnIncreaseThatMayStillLand() throws Exception {
        try (Direct direct = new Direct("late")) {
            direct.declare(2, 2);
            direct.cycle();
            direct.declare(8, 2);
            direct.proxy.faults.add(FaultyProxy.TIME_OUT);
            assertThat(direct.cycle().failed()).containsOnlyKeys("late-a");

            direct.declare(2, 8);
            QuotaApplier.Report report = direct.cycle();

            assertThat(report.deferred()).contains("late-b");
            assertThat(direct.proxy.deliverLate()).isEqualTo(200);
            assertThat(QuotaAudit.of(SCENE.admin(), "late-", Resources.parse("cpu=10"))
                            .breaches())
                    .isEmpty();
        }
    }

    @Test
    void aFirstQuotaNeedsNoListingAndIsWrittenOnlyWhereThereIsRoom() throws Exception {
        try (Direct direct = new Direct("first")) {
            SCENE.namespaces("first-c");
            String pool = "mode: Enforce, capacity: {cpu: 10}, tenants: [%s]";
            String a = "{id: a, namespace: first-a, max: {cpu: 4}}";
            String b = "{id: b, namespace: first-b, max: {cpu: 4}}";
            SCENE.pool("first", pool.formatted(a + ", {id: c, namespace: first-c, min: {cpu: 6}}"));
            QuotaReading stale = direct.read();
            SCENE.pool("first", pool.formatted(a));
            direct.cycle();
            SCENE.pool("first", pool.formatted(a + ", " + b));
            direct.proxy.requests.clear();

            assertThat(direct.cycle().written()).containsOnlyKeys("first-b");
            assertThat(direct.proxy.requests).containsExactly("PATCH");
            assertThat(direct.apply(stale).deferred())
                    .as("planned before b had its 4")
                    .contains("first-c");
            assertThat(SCENE.quota("first-c")).isNull();
        }
    }

    @Test
    void aDonorThatFillsItsOldQuotaKeepsIt() throws Exception {
        try (Direct direct = new Direct("donor")) {
            direct.declare(8, 2);
            direct.cycle();
            direct.declare(2, 8);
            QuotaReading stale = direct.read();
            await().until(() -> {
                SCENE.pod("donor-a", "filler", "7", "");
                return true;
            });

            QuotaApplier.Report report = direct.apply(stale);

            assertThat(report.deferred()).containsOnly("donor-a", "donor-b");
            assertThat(SCENE.written("donor-b").get("cpu")).isEqualTo(2000);
        }
    }

    /** Half of the tenants want CPU and the others memory, and two have real pods. Each round swaps the halves. */
    private static void shift(int round) {
        String tenants = IntStream.range(0, TENANTS)
                .mapToObj(i -> "{id: t%02d, namespace: s-%1$d, %s}"
                        .formatted(i, i % 2 == round % 2 ? "cpuRequest: 10" : "memoryRequest: 10Gi"))
                .collect(joining(", "));
        SCENE.pool(
                "shifting",
                "mode: Enforce, holdDown: 1s, capacity: {cpu: 100, memory: 100Gi}, tenants: [" + tenants + "]");
        SCENE.workload("Deployment", "s-38", round % 2 == 0 ? 6 : 0, "2");
        SCENE.workload("Deployment", "s-39", round % 2 == 0 ? 0 : 6, "2");
    }

    private static void settle(int round) {
        SCENE.awaitPool("shifting", "Enforced");
        await().until(() -> SCENE.pods("s-" + (38 + round % 2)) == 6 && SCENE.pods("s-" + (39 - round % 2)) == 0);
        await().until(() -> SCENE.enforced("s-" + round % 2).get("cpu") >= 4000
                && SCENE.enforced("s-" + (1 - round % 2)).get("cpu") == 0);
    }

    private static void awaitClosely(Callable<Boolean> condition) {
        await().pollInterval(Duration.ofMillis(5)).until(condition);
    }

    /** The reader and applier with no operator, on a pool of 10 CPUs and two tenants, writing through the proxy. */
    private static final class Direct implements AutoCloseable {
        private final String pool;
        private final Informers informers;
        private final FaultyProxy proxy;
        private final QuotaApplier applier;

        Direct(String pool) throws Exception {
            this.pool = pool;
            KubernetesClient emk = CLUSTER.connect(CLUSTER.operatorKubeconfig());
            SCENE.namespaces(pool + "-a", pool + "-b");
            informers = new Informers(emk);
            proxy = new FaultyProxy(emk);
            applier = new QuotaApplier(proxy.client, informers, Clock.systemUTC());
        }

        void declare(int a, int b) {
            SCENE.pool(
                    pool,
                    "mode: Enforce, capacity: {cpu: 10}, tenants: [{id: a, namespace: %s-a, min: {cpu: %d}, max: {cpu: %2$d}}, {id: b, namespace: %1$s-b, min: {cpu: %d}, max: {cpu: %3$d}}]"
                            .formatted(pool, a, b));
        }

        /** Reads once the cache shows that each quota is in force. */
        QuotaReading read() {
            QuotaSnapshotReader reader = new QuotaSnapshotReader(informers, "emk-system");
            return await().until(
                            () -> reader.read(SCENE.pool(pool), Instant.now()),
                            snapshot -> snapshot.members().stream()
                                    .allMatch(it -> it.problem().isEmpty()
                                            && (SCENE.quota(it.namespace()) == null
                                                    || (it.isEnforced()
                                                            && it.quota()
                                                                    .orElseThrow()
                                                                    .equals(SCENE.written(it.namespace()))))));
        }

        QuotaApplier.Report apply(QuotaReading reading) {
            return applier.apply(reading, new QuotaPlanner(reading.settings()).plan(reading.snapshot()));
        }

        QuotaApplier.Report cycle() {
            return apply(read());
        }

        @Override
        public void close() {
            SCENE.admin().resource(SCENE.pool(pool)).delete();
            proxy.close();
            informers.close();
        }
    }
}
