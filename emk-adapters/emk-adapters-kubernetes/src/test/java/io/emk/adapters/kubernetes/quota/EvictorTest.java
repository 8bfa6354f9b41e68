package io.emk.adapters.kubernetes.quota;

import static io.emk.adapters.kubernetes.quota.FakeCluster.await;
import static io.emk.adapters.kubernetes.quota.FakeCluster.cpus;
import static io.emk.adapters.kubernetes.quota.FakeCluster.pod;
import static io.emk.adapters.kubernetes.quota.FakeCluster.pool;
import static io.emk.adapters.kubernetes.quota.FakeCluster.tenant;
import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.kubernetes.Yaml;
import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.spec.Mode;
import io.emk.adapters.spec.Problem;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.types.tenant.Tenant;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Taking back through a host's own keeper. On 10 CPUs, b runs ten pods, and a has a floor of 6. */
class EvictorTest {
    private static final String BY_THE_QUOTA = "exceeded quota: emk, requested: requests.cpu=1, used: requests.cpu=0";
    private static final Tenant OWNER = tenant("a").min(cpus(6)).build();
    private static final Tenant BORROWER = tenant("b").build();

    private final FakeCluster cluster = new FakeCluster();
    private final FakeApiServer server = cluster.server;
    private QuotaKeeper keeper = keeper();
    private QuotaPool pool = evicting(60, OWNER, BORROWER).build();

    EvictorTest() throws IOException {
        IntStream.range(0, 10).forEach(i -> server.put(running("b", "p" + i, i < 5 ? "old" : "new", i)));
    }

    @AfterEach
    void stop() {
        keeper.close();
        cluster.close();
    }

    @Test
    void theQuotaFallsAndTheClaimIsStoredBeforeExactlyTheNeededPodsGo() {
        assertThat(run().plan().tenant("a").lent()).isEqualTo(cpus(6));
        List<String> seen = new CopyOnWriteArrayList<>();
        server.beforeEviction =
                () -> seen.add(enforced("b") <= 6 && storedHistory().contains("\nevicted 1") ? "ready" : "too early");
        want("web", 4, BY_THE_QUOTA);

        run();

        assertThat(seen).containsExactly("ready", "ready", "ready", "ready");
        assertThat(podsOfB()).containsExactly("p0", "p1", "p2", "p3", "p4", "p5");
        assertThat(cluster.quotas()).isEqualTo(Map.of("a", 4L, "b", 6L));
        assertThat(server.all(Event.class))
                .filteredOn(it ->
                        it.getReason().equals("TakenBack") && it.getMessage().contains("'p9'"))
                .extracting(it -> it.getInvolvedObject().getKind())
                .containsExactlyInAnyOrder("Pod", "ReplicaSet");
    }

    @Test
    void noFurtherPodGoesWhileTheWatchOrTheQuotaLagsOrAfterARestart() {
        run();
        want("web", 2, BY_THE_QUOTA);
        server.holdWatches(true);
        assertThat(keeper.cycle(pool).evicted()).hasSize(2);

        assertThat(keeper.cycle(pool).evicted()).isEmpty();
        server.holdWatches(false);
        cluster.awaitWatches();
        assertThat(keeper.cycle(pool).evicted())
                .as("the quota still counts them")
                .isEmpty();
        keeper = keeper();
        assertThat(keeper.cycle(pool).evicted()).isEmpty();

        run();
        assertThat(podsOfB()).hasSize(8);
        assertThat(cluster.quotas().get("a")).isEqualTo(2);
    }

    @Test
    void nothingIsEvictedFromAViewThatMissesAPodWhichHasLeft() {
        run();
        want("web", 1, BY_THE_QUOTA);
        server.holdWatches(true);
        server.remove(running("b", "p0", "old", 0));

        keeper.cycle(pool);

        assertThat(server.evictionsAsked).isEmpty();
    }

    @Test
    void aPodThatWasReplacedUnderItsNameIsNotAskedFor() {
        run();
        want("web", 1, BY_THE_QUOTA);
        server.holdWatches(true);
        server.all(Pod.class).stream()
                .skip(9)
                .forEach(it -> server.put(it).getMetadata().setUid("its-successor"));

        assertThat(keeper.cycle(pool).plan().evictions())
                .singleElement()
                .returns("p9", it -> it.pod().name());
        assertThat(server.evictionsAsked).isEmpty();
    }

    @Test
    void thePaceHoldsThroughACrash() {
        pool = evicting(2, OWNER, BORROWER).build();
        run();
        want("web", 4, BY_THE_QUOTA);
        keeper.cycle(pool);
        keeper = keeper();

        run();
        assertThat(podsOfB()).hasSize(8);

        Stream.of("w0", "w1").forEach(it -> server.put(running("a", it, "web", 0)));
        cluster.now = cluster.now.plusSeconds(61);
        run();
        assertThat(podsOfB()).hasSize(6);
    }

    @Test
    void aClaimOfBarePodsOutlivesACrash() throws InterruptedException {
        keeper.setAdmitting(true);
        run();
        server.put(replicaSet("b", "new", 50, BY_THE_QUOTA));
        assertThat(keeper.admit(pod("a", "bare", 2), null, false)).isPresent();
        assertThat(keeper.cycle(pool).evicted()).hasSize(2);

        keeper = keeper();
        keeper.setAdmitting(true);
        run();

        assertThat(keeper.admit(running("b", "refill", "new", 11), null, false)).isPresent();
        assertThat(keeper.admit(pod("a", "bare", 2), null, false)).isEmpty();
    }

    @Test
    void withoutTheRightNothingIsLentUntilItIsGranted() {
        server.grantsEviction = false;
        want("web", 4, BY_THE_QUOTA);

        assertThat(run().takeBackProblem()).get().returns("EvictionForbidden", Problem::reason);
        assertThat(cluster.quotas().get("b")).isLessThanOrEqualTo(4);
        assertThat(server.evictionsAsked).isEmpty();

        server.grantsEviction = true;
        cluster.now = cluster.now.plusSeconds(10);
        assertThat(run().takeBackProblem()).isEmpty();
        assertThat(podsOfB()).hasSize(6);
    }

    @Test
    void nothingIsEvictedUnlessTheHistoryIsStoredOrUnderRecommend() {
        want("web", 4, BY_THE_QUOTA);
        assertThat(keeper.cycle(evicting(60, OWNER, BORROWER)
                                .mode(Mode.RECOMMEND)
                                .build())
                        .plan()
                        .evictions())
                .hasSize(4);

        server.storesConfigMaps = false;
        assertThat(run().takeBackProblem()).get().returns("HistoryUnavailable", Problem::reason);
        assertThat(podsOfB()).hasSize(10);
    }

    @Test
    void aWorkloadThatSomethingElseRefusesClaimsNothingUntilThatIsMended() {
        run();
        want("sound", 1, BY_THE_QUOTA);
        want("privileged", 5, BY_THE_QUOTA);
        complain("privileged", 1, "violates PodSecurity");

        run();
        assertThat(podsOfB()).hasSize(9);

        complain("privileged", 2, BY_THE_QUOTA);
        cluster.now = cluster.now.plusSeconds(10);
        run();
        assertThat(podsOfB()).hasSize(4);
    }

    @ParameterizedTest
    @CsvSource({"429,The disruption budget web", "500,planted", "403,planted"})
    void aRefusalCostsNoOtherPodOfTheClaimAndIsNotTriedInALoop(int status, String obstacle) {
        run();
        server.protectedPods.putAll(Map.of("p8", status, "p3", status));
        want("web", 2, BY_THE_QUOTA);

        QuotaCycle cycle = run();
        run();

        assertThat(server.evictionsAsked).containsExactly("p9", "p8", "p4", "p3");
        assertThat(podsOfB()).hasSize(10);
        assertThat(cycle.obstacles(cycle.reading().member("a"))).hasSize(2).allMatch(it -> it.contains(obstacle));

        server.protectedPods.clear();
        cluster.now = cluster.now.plusSeconds(61);
        run();
        assertThat(podsOfB()).hasSize(8);
    }

    @Test
    void aSlipInOneTenantCostsAnotherNoPod() {
        IntStream.range(2, 10).forEach(i -> {
            server.remove(running("b", "p" + i, "old", i));
            server.put(running("c", "p" + i, "hog", i));
        });
        Tenant hog = tenant("c").build();
        pool = evicting(60, OWNER, BORROWER, hog).build();
        run();
        pool = evicting(60, OWNER, BORROWER, hog.toBuilder().parent("tpyo").build())
                .build();
        want("web", 2, BY_THE_QUOTA);

        QuotaCycle cycle = run();

        assertThat(server.evictionsAsked).isEmpty();
        assertThat(cycle.obstacles(cycle.reading().member("a"))).anyMatch(it -> it.contains("faulty tenant"));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            it allows one                | 1 | observedGeneration: 2, disruptionsAllowed: 1 | p9 p4
            it allows none               | 1 | observedGeneration: 2, disruptionsAllowed: 0 | p4 p3
            its status is out of date    | 1 | observedGeneration: 1, disruptionsAllowed: 5 | p4 p3
            two select the same pods     | 2 | observedGeneration: 2, disruptionsAllowed: 5 | p4 p3
            """)
    void aBudgetOnTheNewerWorkloadIsPlannedFor(String name, int budgets, String status, String evicted) {
        IntStream.range(0, budgets)
                .forEach(i -> server.put(Yaml.read(
                        PodDisruptionBudget.class,
                        "metadata: {namespace: b, name: budget%d, generation: 2}, spec: {selector: {matchLabels: {app: new}}}, status: {%s}"
                                .formatted(i, status))));
        run();
        want("web", 2, BY_THE_QUOTA);

        assertThat(keeper.cycle(pool).evicted())
                .extracting(it -> it.pod().name())
                .containsExactly(evicted.split(" ", -1));
    }

    private static QuotaPool.Builder evicting(int perMinute, Tenant... tenants) {
        return pool(tenants)
                .settings(QuotaSettings.builder()
                        .reclaim(QuotaSettings.Reclaim.EVICT)
                        .takeBack(new QuotaSettings.TakeBack(Duration.ofSeconds(30), Duration.ofMinutes(10), perMinute))
                        .build());
    }

    private static Pod running(String namespace, String name, String app, int minute) {
        return Yaml.read(Pod.class, """
                metadata: {namespace: %s, name: %s, labels: {app: %s}, creationTimestamp: '2020-01-01T00:%02d:00Z',
                  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: %3$s, uid: uid-%3$s, controller: true}]},
                spec: {nodeName: node, containers: [{resources: {requests: {cpu: 1}}}]}, status: {conditions: [{type: Ready, status: 'True'}]}""".formatted(namespace, name, app, minute));
    }

    private static ReplicaSet replicaSet(String namespace, String name, int pods, String refusal) {
        return Yaml.read(ReplicaSet.class, """
                metadata: {namespace: %s, name: %s}, spec: {replicas: %d, template: {spec: {containers: [{resources: {requests: {cpu: 1}}}]}}},
                status: {conditions: [{reason: FailedCreate, status: 'True', message: '%s'}]}""".formatted(namespace, name, pods, refusal));
    }

    private void want(String name, int pods, String refusal) {
        server.put(replicaSet("a", name, pods, refusal));
        cluster.awaitWatches();
    }

    private void complain(String workload, int second, String message) {
        server.put(Yaml.read(
                Event.class,
                "metadata: {namespace: a, name: e%1$d}, involvedObject: {uid: uid-%2$s}, reason: FailedCreate, lastTimestamp: '2030-01-01T00:00:0%1$dZ', message: '%3$s'"
                        .formatted(second, workload, message)));
    }

    private List<String> podsOfB() {
        return server.all(Pod.class).stream()
                .filter(it -> it.getMetadata().getNamespace().equals("b"))
                .map(it -> it.getMetadata().getName())
                .toList();
    }

    private long enforced(String namespace) {
        return server.all(ResourceQuota.class).stream()
                .filter(it -> it.getMetadata().getNamespace().equals(namespace))
                .mapToLong(it -> Amounts.read(it.getStatus().getHard()).get("cpu") / 1000)
                .sum();
    }

    private String storedHistory() {
        byte[] bytes = Base64.getDecoder()
                .decode(server.all(ConfigMap.class).get(0).getBinaryData().get("history.txt.gz"));
        try (InputStream text = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs enough cycles for the pool to come to rest, and returns the last. */
    private QuotaCycle run() {
        for (int i = 0; i < 4; i++) {
            cluster.settle();
            keeper.cycle(pool);
        }
        cluster.settle();
        return keeper.cycle(pool);
    }

    /** One that is replaced without being closed has crashed. */
    private QuotaKeeper keeper() {
        ClusterView.of(cluster.informers);
        await(cluster.informers::areWatching);
        return QuotaKeeper.builder(server.client)
                .informers(cluster.informers)
                .clock(cluster.clock)
                .build();
    }
}
