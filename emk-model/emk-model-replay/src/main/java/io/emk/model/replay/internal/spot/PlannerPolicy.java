package io.emk.model.replay.internal.spot;

import io.emk.model.policy.spot.Instances;
import io.emk.model.policy.spot.QueueReading;
import io.emk.model.policy.spot.SpotPlan;
import io.emk.model.policy.spot.SpotPlanner;
import io.emk.model.policy.spot.SpotSnapshot;
import io.emk.model.policy.spot.SpotState;
import io.emk.model.types.offering.Offering;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The real planner. It sees past prices and its own instances, and learns of availability only by failing. */
final class PlannerPolicy implements ScalingPolicy {
    private final SpotScenario scenario;
    private final SpotPlanner planner;
    private SpotState state = SpotState.EMPTY;
    private int replicas;
    private final Set<String> conflicts = new LinkedHashSet<>();

    PlannerPolicy(SpotScenario scenario) {
        this.scenario = scenario;
        this.planner = new SpotPlanner(scenario.settings());
    }

    @Override
    public List<String> warnings() {
        return List.copyOf(conflicts);
    }

    @Override
    public Order decide(double now, FluidQueue queue, Map<Offering, Rental> rentals) {
        Instant time = scenario.instant(now);
        SpotSnapshot.Builder snapshot = SpotSnapshot.builder(time)
                .prices(scenario.prices().withReadAt(time))
                .queue(QueueReading.of(queue.wholeBacklog())
                        .withOldest(scenario.instant(now - queue.delay()))
                        .withEnqueued(queue.enqueued()));
        int room = 0;
        for (Map.Entry<Offering, Rental> rental : rentals.entrySet()) {
            Instances instances = new Instances(
                    rental.getValue().requested(), rental.getValue().readyAt(now));
            snapshot.instances(rental.getKey(), instances);
            room += instances.ready() * scenario.settings().replicasPerInstance(rental.getKey());
        }
        SpotPlan plan = planner.plan(snapshot.replicas(replicas, room).build(), state);
        state = plan.state();
        if (plan.deadline() != SpotPlan.DeadlineOutlook.KEPT) {
            conflicts.add(plan.warnings().get(0));
        }
        replicas = plan.replicas().after();
        Map<Offering, Integer> instances = new HashMap<>();
        plan.instances().forEach((offering, change) -> instances.put(offering, change.after()));
        return new Order(instances, replicas);
    }
}
