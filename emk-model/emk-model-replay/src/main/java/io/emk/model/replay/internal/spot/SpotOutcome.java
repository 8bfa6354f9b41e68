package io.emk.model.replay.internal.spot;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * How one policy fared in a replay. Immutable. Money is US dollars, as doubles, since these are estimates.
 *
 * @param name the policy's name
 * @param cycles the cycles in order
 * @param cost the whole bill, with the backlog left at the end charged at on-demand
 * @param lateJobs the jobs that finished after their deadline, or were still waiting past it at the end
 * @param longestDelay the greatest age that a job reached
 * @param interruptions how often the provider took instances back
 * @param lostWork the seconds of replicas' work that interruptions cut off, and that had to be done again
 * @param warnings what the policy said stood in the way of the deadline, each thing once
 */
public record SpotOutcome(
        String name,
        SpotScenario scenario,
        List<Cycle> cycles,
        double cost,
        long lateJobs,
        Duration longestDelay,
        int interruptions,
        double lostWork,
        List<String> warnings) {

    /** Returns the outcome of a policy that keeps no job waiting, from its on-demand instances and each cycle's cost. */
    static SpotOutcome ofBill(String name, SpotScenario scenario, int instances, IntToDoubleFunction costOfCycle) {
        List<Cycle> cycles = IntStream.range(0, scenario.cycles())
                .mapToObj(i ->
                        new Cycle(scenario.instant(scenario.startOf(i)), 0, 0, instances, costOfCycle.applyAsDouble(i)))
                .toList();
        double cost = cycles.stream().mapToDouble(Cycle::cost).sum();
        return new SpotOutcome(name, scenario, cycles, cost, 0, Duration.ZERO, 0, 0, List.of());
    }

    /** One cycle: the backlog and the instances at its start, and what it cost. */
    public record Cycle(Instant start, double backlog, int spotInstances, int onDemandInstances, double cost) {}

    /** Returns the cost over that of running on demand throughout. */
    public double relativeCost() {
        return cost / (scenario.steadyCostPerSecond() * scenario.length);
    }

    /** Returns the share of the on-demand bill saved on each day in UTC, by the day's first instant. */
    public SortedMap<Instant, Double> dailySaving() {
        Map<Instant, Double> onDemand = new HashMap<>();
        SortedMap<Instant, Double> days = new TreeMap<>();
        for (int i = 0; i < cycles.size(); i++) {
            Instant day = cycles.get(i).start().truncatedTo(ChronoUnit.DAYS);
            onDemand.merge(day, scenario.steadyCostPerSecond() * scenario.lengthOf(i), Double::sum);
            days.merge(day, cycles.get(i).cost(), Double::sum);
        }
        days.replaceAll((day, spent) -> 1 - spent / onDemand.getOrDefault(day, spent));
        return days;
    }
}
