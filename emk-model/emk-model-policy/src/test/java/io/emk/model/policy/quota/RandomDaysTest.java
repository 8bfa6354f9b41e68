package io.emk.model.policy.quota;

import io.emk.model.policy.quota.QuotaSettings.Reclaim;
import io.emk.model.policy.quota.QuotaSettings.TakeBack;
import io.emk.model.types.Resources;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Drives the planner through days of mishaps. A failure shrinks to the few events that cause it. */
class RandomDaysTest {
    private static final List<String> TENANTS = List.of("a", "b", "c", "d");

    enum Kind {
        DEPLOY,
        JOB,
        SCALE,
        RECREATE,
        ROLL,
        CRASH,
        BUDGET,
        LOSE_NODE,
        ADD_NODE,
        FLOOR,
        CEILING,
        WEIGHT,
        REGROUP,
        MISTAKE,
        RESTART,
        HOURS_PASS
    }

    record Event(Kind kind, int who, int amount) {}

    @Provide
    Arbitrary<List<Event>> days() {
        return Combinators.combine(
                        Arbitraries.of(Kind.class),
                        Arbitraries.integers().between(0, 7),
                        Arbitraries.integers().between(0, 12))
                .as(Event::new)
                .list()
                .ofMaxSize(40)
                .withSizeDistribution(RandomDistribution.uniform());
    }

    @Property(seed = "1", tries = 200)
    void thePromisesHoldAfterEveryStep(
            @ForAll("days") List<Event> events,
            @ForAll Reclaim reclaim,
            @ForAll boolean webhook,
            @ForAll boolean servicesFirst) {
        Cluster cluster = new Cluster("cpu=20,memory=40Gi");
        cluster.settings
                .scoring(Scoring.DEFAULT)
                .reclaim(reclaim)
                .takeBack(new TakeBack(Duration.ofSeconds(30), Duration.ofMinutes(1), 5));
        cluster.webhook = webhook;
        cluster.grace = Duration.ofSeconds(20);
        Promises promises = new Promises(cluster);
        cluster.watcher = promises;
        TENANTS.forEach(id ->
                cluster.tenant(id, tenant -> tenant.priority((TENANTS.indexOf(id) % 2 == 0) == servicesFirst ? 5 : 0)));
        cluster.wants("a", 6, "cpu=1,memory=1Gi");
        cluster.wants("b", 30, "cpu=1,memory=2Gi").asJob();
        for (Event event : events) {
            cluster.run(Duration.ofSeconds(10L + 10L * (event.amount() % 4)));
            cluster.workloads.forEach(workload -> workload.paused = false);
            happen(cluster, event);
        }
        cluster.workloads.forEach(workload -> workload.paused = false);
        cluster.frozen.clear();
        promises.checkThatItComesToRest();
        if (reclaim == Reclaim.ATTRITION) {
            promises.checkThatUpdatesFinish();
        }
    }

    /** Days that are too rare for the usual number of tries to meet. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a thawed quota holds no room for Jobs     | EVICT     | true  | true  | JOB 0 2, DEPLOY 0 2, MISTAKE 1 0, DEPLOY 0 1
        an update's pod is not evicted back       | EVICT     | true  | false | DEPLOY 0 0, DEPLOY 0 0, DEPLOY 0 0, RECREATE 0 0, ROLL 2 0
        held room justifies no eviction           | EVICT     | false | false | ROLL 0 1, RECREATE 4 0, FLOOR 7 12, CRASH 7 8
        a victim does not refill by rounding      | EVICT     | false | false | WEIGHT 4 2, JOB 3 11, JOB 1 12, REGROUP 1 6, REGROUP 4 12, FLOOR 0 7, JOB 4 10
        a lost node ends a claim                  | EVICT     | false | true  | JOB 7 7, LOSE_NODE 2 7
        an update beside a service above max      | ATTRITION | true  | true  | DEPLOY 6 1, ADD_NODE 0 0, CEILING 0 0
        an update beside its tenant's own Jobs    | ATTRITION | true  | true  | DEPLOY 1 0, SCALE 1 8, LOSE_NODE 0 0
        an update within a floor that others fill | ATTRITION | true  | true  | SCALE 2 10, CRASH 1 8, JOB 1 10, SCALE 1 4, DEPLOY 6 12, LOSE_NODE 5 8, FLOOR 2 6, ADD_NODE 0 7, RECREATE 1 4
        the same, when only services are left     | ATTRITION | true  | true  | SCALE 2 10, CRASH 1 8, JOB 1 10, SCALE 1 4, DEPLOY 6 12, LOSE_NODE 5 8, FLOOR 2 6, ADD_NODE 0 7, RECREATE 1 4, LOSE_NODE 1 4
        a small pod behind a large one            | ATTRITION | false | false | DEPLOY 4 3, DEPLOY 1 0, JOB 0 5, SCALE 3 5, REGROUP 0 10, JOB 6 11, ADD_NODE 0 0, SCALE 1 5
        a raise takes nothing of another's floor  | ATTRITION | true  | true  | WEIGHT 2 2, FLOOR 0 10, JOB 4 12, LOSE_NODE 4 10, DEPLOY 2 10, SCALE 1 4
        two updates take turns to wait for Jobs   | ATTRITION | false | true  | DEPLOY 3 12, DEPLOY 1 6, JOB 3 10, SCALE 1 1, WEIGHT 0 4
        an update under a parent that is full     | ATTRITION | false | false | DEPLOY 7 7, ADD_NODE 3 3, DEPLOY 4 0, REGROUP 1 4, REGROUP 4 10
        an update beside a sibling's idle floor   | ATTRITION | true  | false | DEPLOY 2 1, REGROUP 6 6, SCALE 7 5, ADD_NODE 6 1, FLOOR 3 10, REGROUP 3 10
        a small update passes a large one         | ATTRITION | false | true  | DEPLOY 0 12, DEPLOY 6 8, SCALE 5 3, LOSE_NODE 2 10, DEPLOY 7 12
        Jobs take no room saved for an update     | ATTRITION | false | false | SCALE 1 4, CEILING 0 0, SCALE 2 4, DEPLOY 7 2, DEPLOY 1 8
        an update beside a sibling's services     | ATTRITION | true  | false | REGROUP 7 9, SCALE 1 6, DEPLOY 3 12, REGROUP 0 5, REGROUP 1 11
        an update beside a group above its share  | ATTRITION | false | true  | MISTAKE 7 0, ADD_NODE 5 1, JOB 5 9, LOSE_NODE 4 6, SCALE 0 9, CEILING 5 8, MISTAKE 4 8, DEPLOY 2 12, JOB 0 11, FLOOR 4 6, RECREATE 6 6, WEIGHT 2 4, ADD_NODE 7 9, ADD_NODE 7 0, JOB 0 4, DEPLOY 7 6, LOSE_NODE 3 12, SCALE 3 9, SCALE 6 3, REGROUP 6 6, REGROUP 4 0
        """)
    void thePromisesHoldOnRareDays(String name, Reclaim reclaim, boolean webhook, boolean servicesFirst, String day) {
        List<Event> events = Stream.of(day.split(", ", -1))
                .map(event -> event.split(" ", -1))
                .map(parts -> new Event(Kind.valueOf(parts[0]), Integer.parseInt(parts[1]), Integer.parseInt(parts[2])))
                .toList();

        thePromisesHoldAfterEveryStep(events, reclaim, webhook, servicesFirst);
    }

    private static void happen(Cluster cluster, Event event) {
        String tenant = TENANTS.get(event.who() % TENANTS.size());
        Workload workload = cluster.workloads.get(event.who() % cluster.workloads.size());
        int amount = event.amount();
        Resources cpus = Resources.of("cpu", 1000L * amount);
        String pod = "cpu=%d,memory=%dGi".formatted(1 + event.who() / 4 * (amount % 5), 1 + amount % 3);
        switch (event.kind()) {
            case DEPLOY -> cluster.wants(tenant, 1 + amount % 6, pod).rolling();
            case JOB -> cluster.wants(tenant, 1 + 2 * amount, pod).asJob();
            case SCALE -> workload.replicas = amount;
            case RECREATE -> {
                workload.end(workload.pods.size());
                workload.paused = !workload.batch;
            }
            case ROLL -> workload.version++;
            case CRASH -> {
                workload.end(1 + amount);
                // Here the controller is quicker than the planner.
                cluster.control(workload);
            }
            case BUDGET -> workload.mayDisrupt = amount % 3;
            case LOSE_NODE ->
                cluster.capacity = cluster.capacity.with("cpu", Math.max(5000, cluster.capacity.get("cpu") - 5000));
            case ADD_NODE -> cluster.capacity = cluster.capacity.with("cpu", cluster.capacity.get("cpu") + 5000);
            case FLOOR ->
                cluster.tenant(
                        tenant,
                        it -> it.max(Resources.NONE)
                                .min(cpus)
                                .lend(event.who() < 4 ? Resources.NONE : Resources.of("cpu", 2000)));
            case CEILING -> cluster.tenant(tenant, it -> it.min(Resources.NONE).max(cpus));
            case WEIGHT -> cluster.tenant(tenant, it -> it.weight(amount % 4));
            case REGROUP -> {
                String group = "g" + amount % 2;
                cluster.tenant(group, it -> it.max(amount > 8 ? cpus : Resources.NONE))
                        .tenant(tenant, it -> it.parent(group));
                // The reader leaves a parent's own quota, if it has one, out of what the planner divides.
                cluster.quotas.remove(group);
            }
            case MISTAKE -> {
                if (cluster.quotas.containsKey(tenant) && !cluster.frozen.remove(tenant)) {
                    cluster.frozen.add(tenant);
                }
            }
            case RESTART -> cluster.state = QuotaState.parse(cluster.state.format());
            case HOURS_PASS -> IntStream.range(0, amount).forEach(hour -> cluster.round(Duration.ofHours(1)));
        }
    }
}
