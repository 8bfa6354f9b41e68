package io.emk.adapters.kubernetes.quota;

import static io.emk.adapters.kubernetes.quota.FakeCluster.await;
import static io.emk.adapters.kubernetes.quota.FakeCluster.cpus;
import static io.emk.adapters.kubernetes.quota.FakeCluster.fixed;
import static io.emk.adapters.kubernetes.quota.FakeCluster.pod;
import static io.emk.adapters.kubernetes.quota.FakeCluster.pool;
import static io.emk.adapters.kubernetes.quota.FakeCluster.tenant;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.emk.adapters.kubernetes.Yaml;
import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.adapters.spec.Mode;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.types.tenant.Tenant;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A host's whole loop, on a server that has none of EMK's CRDs. */
class QuotaKeeperTest {
    private final FakeCluster cluster = new FakeCluster();
    private final FakeApiServer server = cluster.server;
    private final QuotaKeeper keeper = keeper();

    QuotaKeeperTest() throws IOException {}

    @AfterEach
    void stop() {
        keeper.close();
        cluster.close();
    }

    @Test
    void quotasAndHistoryHaveTheHostsNamesAndOwner() {
        Namespace owner = server.all(Namespace.class).get(2);

        run(pool(fixed("a", 4)).owner(owner));

        assertThat(Stream.of(
                                server.all(ResourceQuota.class).get(0),
                                server.all(ConfigMap.class).get(0))
                        .map(HasMetadata::getMetadata))
                .allMatch(it -> it.getOwnerReferences().get(0).getUid().equals("uid-c")
                        && it.getLabels().containsValue("team-operator"))
                .extracting(it -> it.getNamespace() + "/" + it.getName())
                .containsExactly("a/team", "ops/team-history-main");
        assertThatThrownBy(() -> pool().owner(pod("a", "p", 1))).hasMessageContaining("cluster-scoped");
        keeper.release(pool().owner(owner).build());
        assertThat(cluster.quotas()).isEmpty();
    }

    static Stream<Arguments> slips() {
        Tenant a = fixed("a", 4);
        Tenant b = tenant("b").requests(cpus(10)).build();
        return Stream.of(
                Arguments.of(
                        "NamespaceMissing", pool(a.toBuilder().namespace("typo").build(), b)),
                Arguments.of(
                        "SystemNamespace",
                        pool(a.toBuilder().namespace("kube-system").build(), b)),
                Arguments.of(
                        "InvalidParent",
                        pool(
                                a.toBuilder().parent("x").build(),
                                tenant("x").parent("a").build(),
                                b)),
                Arguments.of("TenantIsParent", pool(a, tenant("x").parent("a").build(), b)),
                Arguments.of(
                        "EmptyGroup",
                        pool(a, tenant("x").namespace("default").parent("a").build(), b)),
                Arguments.of("TenantNotSelected", pool(b).outsiders(List.of(a))),
                Arguments.of(
                        "TenantNotSelected",
                        pool(b).outsiders(
                                        List.of(a.toBuilder().namespace("typo").build()))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("slips")
    void throughASlipAQuotaStaysAndCounts(String reason, QuotaPool.Builder slip) {
        run(pool(fixed("a", 4), fixed("b", 2)));

        assertThat(run(slip).reading().leftovers().get("a").reason()).isEqualTo(reason);
        assertThat(cluster.quotas())
                .containsEntry("a", 4L)
                .hasEntrySatisfying("b", it -> assertThat(it).isLessThanOrEqualTo(6));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("slips")
    void soDoesOneThatTheFirstReleaseWrote(String reason, QuotaPool.Builder slip) {
        run(pool(fixed("a", 4), fixed("b", 2)));
        cluster.edit("a", it -> it.getMetadata().getAnnotations().remove(SlimQuota.TENANT));
        cluster.settle();

        assertThat(run(slip).reading().leftovers()).containsOnlyKeys("a");
        assertThat(cluster.quotas()).containsEntry("a", 4L);
    }

    @Test
    void aQuotaGoesWhenItsTenantIsDeletedOrHasMoved() {
        run(pool(fixed("a", 4), fixed("b", 2)));

        run(pool(fixed("a", 4).toBuilder().namespace("c").build()));

        assertThat(cluster.quotas()).isEqualTo(Map.of("c", 4L));
    }

    @Test
    void recommendLiftsEachQuotaToItsMaxOrTheCapacity() {
        run(pool(fixed("a", 2), fixed("b", 2)));

        run(pool(
                        tenant("a").max(cpus(7)).build(),
                        tenant("b").build(),
                        tenant("c").build())
                .mode(Mode.RECOMMEND));

        assertThat(cluster.quotas()).isEqualTo(Map.of("a", 7L, "b", 10L));
    }

    @Test
    void aScopedQuotaIsReplacedWhileAStandInHoldsTheLimit() {
        QuotaPool pool = pool(fixed("a", 4)).build();
        run(pool(fixed("a", 4)));
        cluster.edit("a", it -> it.getSpec().setScopes(List.of("Terminating")));
        server.writes.clear();

        for (int step = 0; step < 3; step++) {
            cluster.settle();
            keeper.cycle(pool);
            assertThat(server.all(ResourceQuota.class))
                    .anyMatch(it -> it.getSpec().getScopes().isEmpty());
        }

        assertThat(server.writes).containsExactly("PATCH a", "DELETE a", "PATCH a", "DELETE a");
        assertThat(cluster.quotas()).isEqualTo(Map.of("a", 4L));
    }

    @Test
    void aPoolIsWokenOnlyByItsOwnNamespaces() {
        run(pool(fixed("a", 4)));
        List<String> woken = new CopyOnWriteArrayList<>();
        keeper.onDue(woken::add);
        Index<SlimPod> pods = SlimPod.index(cluster.informers);

        long version =
                Long.parseLong(server.put(pod("b", "outside", 1)).getMetadata().getResourceVersion());
        await(() -> pods.seenUpTo() >= version);
        assertThat(woken).isEmpty();

        server.put(pod("a", "inside", 1));
        await(() -> woken.contains("main"));
    }

    @Test
    void podsGetTheirRulesFromTheOneWatchOnlyOnceAFeatureAsks() {
        server.put(pod("a", "early", 1));
        run(pool(fixed("a", 4)));
        Index<SlimPod> pods = SlimPod.index(cluster.informers);
        assertThat(pods.get("a", "early").rules()).isNull();

        assertThat(SlimPod.indexWithRules(cluster.informers)).isSameAs(pods);
        server.put(pod("a", "late", 1));
        await(() -> pods.in("a").size() == 2);

        assertThat(pods.in("a")).allMatch(it -> it.rules().pinned().equals("has no controller"));
    }

    @Test
    void aNewKeeperGoesOnWithTheHistory() {
        server.put(pod("a", "heavy", 8));
        QuotaPool.Builder pool = pool(tenant("a").build(), tenant("b").build());
        run(pool);
        cluster.now = cluster.now.plusSeconds(600);
        run(pool);
        keeper.close();
        server.remove(pod("a", "heavy", 8));
        cluster.settle();

        try (QuotaKeeper next = keeper()) {
            QuotaPlan plan = next.cycle(pool.build()).plan();
            assertThat(plan.tenant("a").score()).isLessThan(plan.tenant("b").score());
        }
    }

    @Test
    void podsOnTheirWayAreCountedAndIdleHeadroomPays() throws InterruptedException {
        keeper.setAdmitting(true);
        run(pool(tenant("a").build(), tenant("b").build()));

        assertThat(keeper.admit(pod("a", "trial", 9), null, true)).isEmpty();
        assertThat(cluster.quotas().get("a")).isLessThan(9);
        for (int i = 0; i < 3; i++) {
            assertThat(keeper.admit(pod("a", "p" + i, 3), null, false)).isEmpty();
        }

        assertThat(cluster.quotas().get("a")).isGreaterThanOrEqualTo(9);
        assertThat(cluster.quotas().get("a") + cluster.quotas().get("b")).isLessThanOrEqualTo(10);
        assertThat(keeper.admit(pod("b", "late", 2), null, false)).isPresent();
    }

    @Test
    void aRefusalIsDemandUntilNobodyAsksAgain() throws InterruptedException {
        QuotaPool.Builder pool = pool(fixed("a", 4));
        run(pool);

        assertThat(keeper.admit(pod("a", "big", 5), null, false)).isPresent();
        assertThat(keeper.admit(pod("a", "big", 5), null, false)).isPresent();

        assertThat(demandOfA(run(pool))).isEqualTo(5000);
        assertThat(server.all(Event.class))
                .singleElement()
                .returns("a", it -> it.getMetadata().getNamespace());
        cluster.now = cluster.now.plusSeconds(61);
        assertThat(demandOfA(run(pool))).isZero();
    }

    @Test
    void aWorkloadThatLeavesItsRoomUnusedStopsHoldingItAndIsOfferedItAgainLater() {
        server.put(Yaml.read(ReplicaSet.class, """
                metadata: {namespace: a, name: web}, spec: {replicas: 3, template: {spec: {containers: [{resources: {requests: {cpu: 1}}}]}}},
                status: {conditions: [{reason: FailedCreate, status: 'True', message: violates PodSecurity}]}"""));
        QuotaPool.Builder pool = pool(fixed("a", 4));
        assertThat(demandOfA(run(pool))).isEqualTo(3000);

        cluster.now = cluster.now.plusSeconds(30);
        assertThat(demandOfA(run(pool))).isZero();

        cluster.now = cluster.now.plusSeconds(360);
        assertThat(demandOfA(run(pool))).isEqualTo(3000);
    }

    @Test
    void withNoWebhookAJobsFirstPodIsSizedFromTheQuotasRefusal() {
        server.put(Yaml.read(Job.class, """
                metadata: {namespace: a, name: job}, spec: {parallelism: 2, template: {spec: {containers: [{resources: {requests: {cpu: 1}}}]}}}"""));
        server.put(Yaml.read(Event.class, """
                metadata: {namespace: a, name: e}, involvedObject: {uid: uid-job}, reason: FailedCreate,
                message: 'Error creating: exceeded quota: team, requested: requests.cpu=1100m, used: requests.cpu=0'"""));
        QuotaPool.Builder pool = pool(fixed("a", 4));

        assertThat(demandOfA(run(pool))).isEqualTo(2000);
        assertThat(demandOfA(run(pool))).isEqualTo(2200);
    }

    private static long demandOfA(QuotaCycle cycle) {
        return cycle.plan().tenant("a").observation().liveDemand().get("cpu");
    }

    private QuotaCycle run(QuotaPool.Builder pool) {
        ClusterView.of(cluster.informers);
        await(cluster.informers::areWatching);
        keeper.cycle(pool.build());
        cluster.settle();
        return keeper.cycle(pool.build());
    }

    private QuotaKeeper keeper() {
        return QuotaKeeper.builder(server.client)
                .quotaName("team")
                .fieldManager("team-operator")
                .namespace("ops")
                .period(Duration.ofMinutes(1))
                .informers(cluster.informers)
                .clock(cluster.clock)
                .build();
    }
}
