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
        this.planner = new SpotPlanner(scenario.settings);
    }

    @Override
    public List<String> warnings() {
        return List.copyOf(conflicts);
    }

    @Override
    public Order decide(double now, FluidQueue queue, List<Rental> rentals) {
        Instant time = scenario.instant(now);
        SpotSnapshot.Builder snapshot = SpotSnapshot.builder(time).prices(scenario.prices.withReadAt(time));
        int room = 0;
        double underWay = 0;
        for (Rental rental : rentals) {
            Instances instances = new Instances(rental.requested, rental.readyAt(now));
            snapshot.instances(rental.offering, instances).noticed(rental.offering, rental.noticed);
            room += instances.ready() * rental.replicasEach;
            underWay += rental.underWay(instances.ready(), now) * rental.replicasEach;
        }
        snapshot.queue(reading(now, queue, Math.min(replicas, underWay)));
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

    /** The fluid counts a job that is half done as half a job. A broker still counts all of it, and its whole age. */
    private QueueReading reading(double now, FluidQueue queue, double working) {
        double busy =
                queue.wholeBacklog() > 0 ? working : Math.min(working, scenario.arrivalRate * scenario.timePerJob);
        long partlyDone = Math.min((long) (busy / 2), queue.enqueued() - queue.wholeBacklog());
        return QueueReading.of(queue.wholeBacklog() + partlyDone)
                .withOldest(scenario.instant(now - queue.delay() - (double) partlyDone / scenario.arrivalRate))
                .withEnqueued(queue.enqueued());
    }
}
