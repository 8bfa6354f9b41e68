package io.emk.adapters.kubernetes.quota;

import static io.emk.adapters.kubernetes.quota.FakeCluster.cpus;
import static io.emk.adapters.kubernetes.quota.FakeCluster.fixed;
import static io.emk.adapters.kubernetes.quota.FakeCluster.pool;
import static io.emk.adapters.kubernetes.quota.FakeCluster.tenant;
import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.spec.Problem;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.QuotaPlanner;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.fabric8.kubernetes.api.model.Quantity;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** No write takes the quotas above the capacity, whatever the watch, the network and the tenants do meanwhile. */
class QuotaApplierTest {
    private final FakeCluster cluster = new FakeCluster();
    private final FakeApiServer server = cluster.server;
    private final QuotaSnapshotReader reader = new QuotaSnapshotReader(cluster.informers, "ops");
    private final QuotaApplier applier = new QuotaApplier(server.client, cluster.informers, cluster.clock);

    QuotaApplierTest() throws IOException {}

    @AfterEach
    void stop() {
        cluster.close();
    }

    @Test
    void aDecreaseIsInForceBeforeTheRaiseThatItPaysFor() {
        start(8, 2);

        apply(read(fixed("a", 2), fixed("b", 8)));

        assertThat(server.writes).containsExactly("PATCH a", "PATCH a/status", "PATCH b");
        assertThat(cluster.quotas()).isEqualTo(Map.of("a", 2L, "b", 8L));
    }

    @Test
    void aStalePlanCannotSpendRoomThatTheWatchStillShowsAsFree() {
        start(2, 2);
        server.holdWatches(true);
        QuotaReading stale = read(fixed("a", 2), fixed("b", 8));
        apply(read(fixed("a", 8), fixed("b", 2)));

        assertThat(apply(stale).deferred()).containsOnly("b");
        assertThat(cluster.quotas()).isEqualTo(Map.of("a", 8L, "b", 2L));
    }

    @Test
    void aNewWriterCountsItsPredecessorsLastWrites() {
        start(2, 2);
        server.holdWatches(true);
        cluster.edit("a", it -> it.getSpec().setHard(Map.of("requests.cpu", new Quantity("8"))));
        QuotaReading stale = read(fixed("a", 2), fixed("b", 8));

        new QuotaApplier(server.client, cluster.informers, cluster.clock).apply(stale, plan(stale));

        assertThat(cluster.quotas()).isEqualTo(Map.of("a", 8L, "b", 2L));
    }

    @Test
    void anOverfullLedgerGrantsOnlyWhatAddsNothingToTheFullResource() {
        Resources capacity = Resources.parse("cpu=10,memory=10Gi");
        Ledger ledger = new Ledger(ClusterView.of(cluster.informers), Authorship.EMK, read());
        ledger.hold("a", Resources.parse("cpu=8,memory=1Gi"));
        ledger.hold("b", Resources.parse("cpu=6,memory=1Gi"));

        assertThat(ledger.grant("b", Resources.parse("cpu=6001m,memory=1Gi"), capacity))
                .isFalse();
        assertThat(ledger.grant("b", Resources.parse("cpu=5,memory=9Gi"), capacity))
                .isTrue();
        assertThat(ledger.grant("a", Resources.parse("cpu=8,memory=1025Mi"), capacity))
                .isFalse();
    }

    @Test
    void theLedgerThatIsKeptGrantsAsANewOneWould() {
        ClusterView view = ClusterView.of(cluster.informers);
        QuotaPool pool = pool(fixed("a", 2), fixed("b", 2), fixed("c", 2)).build();
        FakeCluster.await(cluster.informers::areWatching);
        QuotaReading reading =
                new QuotaSnapshotReader(cluster.informers, "ops").read(pool, cluster.now, Map.of(), Map.of());
        applier.apply(reading, new QuotaPlanner(pool.settings()).plan(reading.snapshot()));
        cluster.settle();
        Ledger kept = new Ledger(view, Authorship.EMK, reading);
        Random random = new Random(1);
        Set<Boolean> answers = new HashSet<>();
        for (int step = 0; step < 100; step++) {
            String amount = random.nextInt(10) == 0 ? "8E" : "" + random.nextInt(5);
            cluster.edit(
                    "" + "abc".charAt(random.nextInt(3)),
                    it -> it.getSpec().setHard(Map.of("requests.cpu", new Quantity(amount))));
            cluster.settle();
            Ledger fresh = new Ledger(view, Authorship.EMK, reading);
            Stream.of(kept, fresh).forEach(Ledger::recount);
            for (String namespace : List.of("a", "b", "c")) {
                Resources quota = FakeCluster.cpus(random.nextInt(7));
                boolean granted = fresh.grant(namespace, quota, reading.capacity());
                assertThat(kept.grant(namespace, quota, reading.capacity())).isEqualTo(granted);
                answers.add(granted);
            }
        }
        assertThat(answers).hasSize(2);
    }

    @Test
    void aStalePlanCannotTakeChildrenAboveTheirParentsMax() {
        start(2, 2);
        Tenant parent = tenant("p").max(cpus(6)).build();
        QuotaReading stale = read(parent, child("a", 2), child("b", 4));
        apply(read(parent, child("a", 4), child("b", 2)));

        assertThat(apply(stale).deferred()).containsOnly("b");
        assertThat(cluster.quotas()).isEqualTo(Map.of("a", 4L, "b", 2L));
    }

    @Test
    void roomIsKeptForARaiseThatMayStillLand() {
        start(2, 2);
        server.faults.add(FakeApiServer.LOST);
        assertThat(apply(read(fixed("a", 8), fixed("b", 2))).failed()).containsOnlyKeys("a");

        assertThat(apply(read(fixed("a", 2), fixed("b", 8))).deferred()).containsOnly("b");

        assertThat(server.deliverLate()).isEqualTo(200);
        assertThat(cluster.quotas()).isEqualTo(Map.of("a", 8L, "b", 2L));
    }

    @Test
    void thatRoomIsFreeAgainOnceTheRaiseCanNoLongerLand() {
        start(2, 2);
        server.faults.add(FakeApiServer.LOST);
        apply(read(fixed("a", 8), fixed("b", 2)));
        cluster.settle();

        assertThat(apply(read(fixed("a", 2), fixed("b", 8))).written()).containsOnlyKeys("b");
        assertThat(server.deliverLate()).isEqualTo(409);
    }

    @Test
    void aDonorThatFillsItsOldQuotaUnseenKeepsIt() {
        start(8, 2);
        server.holdWatches(true);
        cluster.edit("a", it -> it.getStatus().setUsed(Map.of("requests.cpu", new Quantity("7"))));

        assertThat(apply(read(fixed("a", 2), fixed("b", 8))).deferred()).containsOnly("a", "b");
        assertThat(cluster.quotas()).isEqualTo(Map.of("a", 8L, "b", 2L));
    }

    @Test
    void aConflictThatChangesNothingIsTriedAgainOnAFreshRead() {
        start(2, 2);
        server.holdWatches(true);
        cluster.edit("a", it -> it.getStatus().setUsed(Map.of("requests.cpu", new Quantity("1"))));

        assertThat(apply(read(fixed("a", 4), fixed("b", 2))).written()).containsOnlyKeys("a");
        assertThat(server.writes).containsExactly("PATCH a", "PATCH a");
    }

    @Test
    void aQuotaThatIsRefusedTwiceIsPlannedAroundUntilADryRunPasses() {
        start(2, 2);
        server.faults.addAll(List.of(403, 403));
        apply(read(fixed("a", 4), fixed("b", 2)));
        assertThat(applier.refusals()).isEmpty();
        apply(read(fixed("a", 4), fixed("b", 2)));
        assertThat(read(fixed("a", 4)).member("a").problem())
                .map(Problem::reason)
                .hasValue("WriteRefused");

        cluster.now = cluster.now.plusSeconds(3);
        apply(read(fixed("a", 4), fixed("b", 2)));
        assertThat(cluster.quotas()).containsEntry("a", 2L);
        apply(read(fixed("a", 4), fixed("b", 2)));
        assertThat(cluster.quotas()).containsEntry("a", 4L);
    }

    private static Tenant child(String id, int cpus) {
        return fixed(id, cpus).toBuilder().parent("p").build();
    }

    private void start(int a, int b) {
        apply(read(fixed("a", a), fixed("b", b)));
        cluster.settle();
        server.writes.clear();
    }

    private QuotaReading read(Tenant... tenants) {
        return reader.read(pool(tenants).build(), cluster.now, Map.of(), applier.refusals());
    }

    private QuotaApplier.Report apply(QuotaReading reading) {
        return applier.apply(reading, plan(reading));
    }

    private static QuotaPlan plan(QuotaReading reading) {
        return new QuotaPlanner(reading.settings()).plan(reading.snapshot());
    }
}
