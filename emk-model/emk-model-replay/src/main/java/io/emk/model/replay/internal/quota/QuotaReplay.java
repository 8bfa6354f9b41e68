package io.emk.model.replay.internal.quota;

import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Replays a trace under the real planner and its rivals, in 60-second steps. In each, instances depart; waiting and then
 * new ones are admitted in order of arrival if they fit their quota and the pool; the policy reacts; and the waiting try
 * again. Deterministic, immutable and safe to share.
 */
public final class QuotaReplay {
    /** The policies, in the order in which they are reported. */
    public static final List<String> POLICIES = List.of(
            "emk",
            "static-equal",
            "static-hindsight-mean",
            "score-proportional",
            "emk-no-webhook",
            "reactive",
            "no-quotas");

    private static final int STEPS_A_REPORT = 256;
    private static final QuotaSettings PROPORTIONAL = QuotaSettings.builder()
            .policy(QuotaSettings.Policy.SCORE_PROPORTIONAL)
            .build();

    private final Schedule schedule;
    private final QuotaSettings settings;

    /** Prepares a replay with the default settings, in which tenants declare nothing. */
    public QuotaReplay(QuotaTrace trace, Resources capacity) {
        this(trace, capacity, QuotaSettings.DEFAULT, List.of(), false);
    }

    /**
     * Prepares a replay. Only the resources that the capacity names are limited.
     *
     * @param declared tenants with floors, priorities or parents. The trace may name one by its id or its namespace
     * @param jobs whether a refused instance waits and then runs its whole length, rather than leave at its recorded end
     * @throws IllegalArgumentException if the capacity is empty, the trace spans over five years, or it names a parent
     */
    public QuotaReplay(
            QuotaTrace trace, Resources capacity, QuotaSettings settings, List<Tenant> declared, boolean jobs) {
        schedule = new Schedule(trace, capacity, declared, jobs);
        this.settings = settings;
    }

    /** Runs every policy, and reports the fraction done, from 0 to 1, on the calling thread. */
    public QuotaReplayResult run(DoubleConsumer progress) {
        List<PolicyOutcome> outcomes = new ArrayList<>();
        POLICIES.forEach(name ->
                outcomes.add(play(name, fraction -> progress.accept((outcomes.size() + fraction) / POLICIES.size()))));
        progress.accept(1);
        long rewriteWrites = (long) schedule.steps * schedule.leaves.length;
        return new QuotaReplayResult(schedule.resource, schedule.steps, rewriteWrites, outcomes);
    }

    /** Runs one of the {@link #POLICIES}. */
    public PolicyOutcome run(String policy) {
        return play(policy, fraction -> {});
    }

    /** Returns each tenant's mean demand for the measured resource, by id. */
    public Map<String, Double> meanDemand() {
        double[] demand = schedule.demandOverTime(schedule.measured);
        return IntStream.range(0, demand.length)
                .boxed()
                .collect(Collectors.toMap(
                        tenant -> schedule.tenants.get(tenant).id(), tenant -> demand[tenant] / schedule.steps));
    }

    private Contender contender(String name, Cluster cluster) {
        return switch (name) {
            case "emk" -> new Planned(schedule, settings, true);
            case "emk-no-webhook" -> new Planned(schedule, settings, false);
            case "static-equal" -> Rivals::splitEqually;
            case "static-hindsight-mean" -> unused -> Rivals.split(cluster, schedule::demandOverTime);
            case "score-proportional" -> new Planned(schedule, PROPORTIONAL, false);
            case "reactive" -> Rivals::raiseAfterRefusals;
            case "no-quotas" -> Rivals.noQuotas(cluster);
            default ->
                throw new IllegalArgumentException("There is no policy '%s'. Use one of %s.".formatted(name, POLICIES));
        };
    }

    private PolicyOutcome play(String name, DoubleConsumer progress) {
        Cluster cluster = new Cluster(schedule);
        Contender policy = contender(name, cluster);
        Tally tally = new Tally(schedule);
        int next = 0;
        for (int step = 0; step < schedule.steps; step++) {
            cluster.begin(step);
            policy.prepare(cluster);
            cluster.retry();
            for (; next < schedule.arrival.length && schedule.arrival[next] <= step; next++) {
                policy.admit(cluster, next);
                boolean started = cluster.arrive(next);
                // What is there at the start arrived before there was any policy.
                if (step > 0) {
                    tally.countArrival(started, !started && Referee.hadRoom(cluster, policy, next));
                }
            }
            policy.react(cluster);
            cluster.retry();
            tally.countStep(cluster);
            if (step % STEPS_A_REPORT == 0) {
                progress.accept((double) step / schedule.steps);
            }
        }
        cluster.end();
        return new PolicyOutcome(name, tally.measures(cluster), tally.timelines());
    }
}
