package io.emk.adapters.kubernetes.quota;

import static io.emk.adapters.kubernetes.quota.FakeCluster.await;
import static io.emk.adapters.kubernetes.quota.FakeCluster.cpus;
import static io.emk.adapters.kubernetes.quota.FakeCluster.pod;
import static io.emk.adapters.kubernetes.quota.FakeCluster.pool;
import static io.emk.adapters.kubernetes.quota.FakeCluster.tenant;
import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.kubernetes.Yaml;
import io.emk.model.policy.quota.QuotaPlanner;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A reading that builds on the last one is the same as one from scratch. */
class PoolReaderTest {
    private static final List<String> NAMESPACES = List.of("a", "b", "c");

    private final FakeCluster cluster = new FakeCluster();
    private final FakeApiServer server = cluster.server;
    private final ClusterView view = ClusterView.of(cluster.informers);
    private final PoolMemory memory = new PoolMemory();
    private final PoolReader reader = newReader();
    private final Random random = new Random(1);
    private QuotaPool pool = declare();

    PoolReaderTest() throws IOException {}

    @AfterEach
    void stop() {
        cluster.close();
    }

    @Test
    void throughRandomChanges() {
        await(cluster.informers::areWatching);
        QuotaApplier applier = new QuotaApplier(server.client, view, cluster.clock, Authorship.EMK, memory.arrivals());
        QuotaReading last = read(reader);
        int reused = 0;
        for (int step = 0; step < 300; step++) {
            change(applier, last);
            cluster.awaitWatches();

            QuotaReading reading = read(reader);

            assertThat(describe(reading)).as("step %d", step).isEqualTo(describe(read(newReader())));
            reused += (int)
                    reading.members().stream().filter(last.members()::contains).count();
            last = reading;
        }
        assertThat(reused).as("members that were not read again").isGreaterThan(300);
    }

    private void change(QuotaApplier applier, QuotaReading last) {
        String namespace = NAMESPACES.get(random.nextInt(NAMESPACES.size()));
        switch (random.nextInt(10)) {
            case 0, 1 -> server.put(pod(namespace, "p" + random.nextInt(3), 1 + random.nextInt(2)));
            case 2 -> server.all(Pod.class).stream().limit(1).forEach(server::remove);
            case 3 -> server.put(Yaml.read(ReplicaSet.class, """
                    metadata: {namespace: %s, name: set-%1$s}, spec: {replicas: %d, template: {spec: {containers: [{resources: {requests: {cpu: 1}}}]}}},
                    status: {conditions: [{reason: FailedCreate, status: 'True'}]}""".formatted(namespace, random.nextInt(3))));
            case 4 ->
                server.put(Yaml.read(
                        PodDisruptionBudget.class,
                        "metadata: {namespace: %s, name: all}, spec: {selector: {}}, status: {disruptionsAllowed: %d}"
                                .formatted(namespace, random.nextInt(3))));
            case 5 ->
                memory.arrivals()
                        .at(namespace)
                        .refuse(Arrival.of(pod(namespace, "refused", 9), null).orElseThrow(), cluster.now, view);
            case 6 -> applier.apply(last, new QuotaPlanner(last.settings()).plan(last.snapshot()));
            case 7 -> cluster.settle();
            case 8 -> cluster.now = cluster.now.plusSeconds(random.nextInt(90));
            default -> pool = declare();
        }
    }

    private QuotaPool declare() {
        Tenant c = tenant("c").namespace(random.nextInt(4) == 0 ? "tpyo" : "c").build();
        Tenant b = random.nextInt(4) == 0
                ? tenant("b").parent("tpyo").build()
                : tenant("b").build();
        return pool(tenant("a").min(cpus(random.nextInt(4))).build(), b, c)
                .settings(QuotaSettings.builder()
                        .reclaim(random.nextInt(4) == 0 ? QuotaSettings.Reclaim.HOLD : QuotaSettings.Reclaim.EVICT)
                        .build())
                .build();
    }

    private QuotaReading read(PoolReader by) {
        return by.read(pool, cluster.now, Map.of(), Map.of());
    }

    private PoolReader newReader() {
        return new PoolReader(view, "ops", Authorship.EMK, memory);
    }

    private static List<Object> describe(QuotaReading reading) {
        List<Object> facts = new ArrayList<>(
                List.of(reading.snapshot().capacity(), reading.snapshot().tenants(), reading.leftovers()));
        reading.members().forEach(it -> facts.add(List.of(it.problem(), it.used(), it.quota(), it.isEnforced())));
        for (TenantObservation seen : reading.snapshot().observations()) {
            facts.add(List.of(
                    seen.toString(),
                    seen.budgets(),
                    seen.pods().stream()
                            .map(it -> List.of(it.name(), it.requests(), it.budgets()))
                            .collect(Collectors.toSet())));
        }
        return facts;
    }
}
