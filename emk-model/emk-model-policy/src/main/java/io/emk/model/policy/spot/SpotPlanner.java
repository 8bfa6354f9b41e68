package io.emk.model.policy.spot;

import io.emk.model.policy.spot.SpotPlan.Change;
import io.emk.model.policy.spot.SpotPlan.JobReport;
import io.emk.model.policy.spot.SpotPlan.OfferingReport;
import io.emk.model.policy.spot.SpotState.OfferingMemory;
import io.emk.model.types.offering.Offering;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides, once a cycle and at each interruption notice, which instances and how many replicas work a queue. Pure and thread-safe.
 *
 * <p>If every plan is applied, no job finishes later than the tolerance, whatever the prices and interruptions. That
 * needs a first-in, first-out queue, enough on-demand capacity within the instance limit, no budget, and a tolerance
 * above start-up plus a cycle plus a job. If the broker gives no age, jobs must also finish in order. No spot offering
 * is chosen at or above the on-demand price.
 */
public final class SpotPlanner {
    private final SpotSettings settings;

    /** Creates a planner for one workload. */
    public SpotPlanner(SpotSettings settings) {
        this.settings = settings;
    }

    /** Plans the coming cycle, given the last plan's {@linkplain SpotPlan#state state} or {@link SpotState#EMPTY}. */
    public SpotPlan plan(SpotSnapshot snapshot, SpotState state) {
        Map<Offering, Fleet> fleets = new LinkedHashMap<>();
        settings.spot().forEach(offering -> fleets.put(offering, new Fleet(offering, settings, snapshot, state)));
        List<OfferingReport> ranked =
                new SpotSaver(settings, snapshot.prices(), snapshot.now()).assess(List.copyOf(fleets.values()));
        fleets.put(settings.onDemand(), new Fleet(settings.onDemand(), settings, snapshot, state));

        JobMonitor.View queue = new JobMonitor(settings, snapshot, fleets.values()).observe(state.queue());
        WorkWise.Decision decision = new WorkWise(settings, snapshot, queue, fleets, ranked).decide();

        Map<Offering, Change> instances = new LinkedHashMap<>();
        Map<Offering, OfferingMemory> memories = new HashMap<>();
        fleets.forEach((offering, fleet) -> {
            int planned = decision.allocation().count(fleet);
            instances.put(offering, new Change(fleet.requested, planned));
            fleet.remember(planned, decision.wanted().count(fleet)).ifPresent(memory -> memories.put(offering, memory));
        });
        JobReport jobs = queue.report(snapshot.now(), decision.atRisk());
        Explanations words = new Explanations(settings, snapshot, decision, jobs, ranked, fleets.values());
        return new SpotPlan(
                decision.action(),
                new Change(snapshot.replicas().requested(), decision.replicas()),
                Collections.unmodifiableMap(instances),
                decision.allocation().hourlyCost,
                decision.deadline(),
                jobs,
                ranked,
                List.copyOf(words.reasons()),
                List.copyOf(words.warnings()),
                new SpotState(queue.memory(), memories));
    }
}
