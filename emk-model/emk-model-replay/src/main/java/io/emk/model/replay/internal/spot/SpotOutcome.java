package io.emk.model.replay.internal.spot;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** How one policy fared in a replay. Immutable. Money is US dollars, as doubles, since these are estimates. */
public final class SpotOutcome {
    private final String name;
    private final SpotScenario scenario;
    private final List<Cycle> cycles;
    private final double cost;
    private final long lateJobs;
    private final Duration longestDelay;
    private final int interruptions;
    private final List<String> warnings;

    SpotOutcome(
            String name,
            SpotScenario scenario,
            List<Cycle> cycles,
            FluidQueue left,
            int interruptions,
            List<String> warnings) {
        this.name = name;
        this.scenario = scenario;
        this.cycles = List.copyOf(cycles);
        this.cost = cycles.stream().mapToDouble(Cycle::cost).sum() + left.backlog() * scenario.onDemandCostPerJob();
        this.lateJobs = left.lateJobs();
        this.longestDelay = Duration.ofSeconds(Math.round(left.longestDelay()));
        this.interruptions = interruptions;
        this.warnings = List.copyOf(warnings);
    }

    /** For a policy whose bill is worked out without a queue. */
    SpotOutcome(String name, SpotScenario scenario, List<Cycle> cycles) {
        this(name, scenario, cycles, new FluidQueue(scenario.arrivalRate(), 0), 0, List.of());
    }

    /** One cycle: the backlog and the instances at its start, and what it cost. */
    public record Cycle(Instant start, double backlog, int spotInstances, int onDemandInstances, double cost) {}

    /** Returns the policy's name. */
    public String name() {
        return name;
    }

    /** Returns the whole bill, with the backlog left at the end charged at on-demand. */
    public double cost() {
        return cost;
    }

    /** Returns the cost over that of running on demand throughout. */
    public double relativeCost() {
        return cost / (scenario.steadyCostPerSecond() * scenario.length());
    }

    /** Returns the jobs that finished after their deadline, or were still waiting past it at the end. */
    public long lateJobs() {
        return lateJobs;
    }

    /** Returns the greatest age that a job reached. */
    public Duration longestDelay() {
        return longestDelay;
    }

    /** Returns how often the provider took instances back. */
    public int interruptions() {
        return interruptions;
    }

    /** Returns what the policy said stood in the way of the deadline, each thing once. */
    public List<String> warnings() {
        return warnings;
    }

    /** Returns the cycles in order. */
    public List<Cycle> cycles() {
        return cycles;
    }

    /** Returns the share of the on-demand bill saved on each day in UTC, by the day's first instant. */
    public SortedMap<Instant, Double> dailySaving() {
        Map<Instant, Double> onDemand = new HashMap<>();
        SortedMap<Instant, Double> days = new TreeMap<>();
        for (int i = 0; i < cycles.size(); i++) {
            Instant day = cycles.get(i).start().truncatedTo(ChronoUnit.DAYS);
            double seconds = scenario.startOf(i + 1) - scenario.startOf(i);
            onDemand.merge(day, scenario.steadyCostPerSecond() * seconds, Double::sum);
            days.merge(day, cycles.get(i).cost(), Double::sum);
        }
        days.replaceAll((day, spent) -> 1 - spent / onDemand.getOrDefault(day, spent));
        return days;
    }
}
