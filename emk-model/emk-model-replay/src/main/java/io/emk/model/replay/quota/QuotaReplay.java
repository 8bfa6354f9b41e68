package io.emk.model.replay.quota;

import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;

/**
 * Replays a trace under the real planner and three rivals.
 *
 * <p>In each 60-second step: instances depart; waiting and new ones are admitted in order of arrival if they fit their
 * quota and the pool; the policy plans; the waiting try again. An instance leaves at its recorded end whether or not it
 * ran. Tenants declare nothing, and {@code emk} sees only the past. Deterministic, immutable and safe to share.
 */
public final class QuotaReplay {
    private static final int STEPS_A_REPORT = 256;

    private final Schedule schedule;
    private final QuotaSettings settings;

    /** Does as {@link #QuotaReplay(QuotaTrace, Resources, QuotaSettings)} with the default settings. */
    public QuotaReplay(QuotaTrace trace, Resources capacity) {
        this(trace, capacity, QuotaSettings.DEFAULT);
    }

    /**
     * Prepares a replay. Only the resources that the capacity names are limited.
     *
     * @param settings those of the {@code emk} policy
     * @throws IllegalArgumentException if the capacity is empty, or the trace spans over five years
     */
    public QuotaReplay(QuotaTrace trace, Resources capacity, QuotaSettings settings) {
        schedule = new Schedule(trace, capacity);
        this.settings = settings;
    }

    /** Runs every policy. */
    public QuotaReplayResult run() {
        return run(fraction -> {});
    }

    /** Runs every policy, and reports the fraction done, from 0 to 1, on the calling thread. */
    public QuotaReplayResult run(DoubleConsumer progress) {
        int tenants = schedule.tenants.size();
        QuotaSettings dissertation = QuotaSettings.builder()
                .policy(QuotaSettings.Policy.SCORE_PROPORTIONAL)
                .build();
        Map<String, Contender> contenders = new LinkedHashMap<>();
        contenders.put("emk", new Contender.Planned(schedule, settings));
        contenders.put(
                "static-equal",
                Contender.split(
                        schedule,
                        resource ->
                                DoubleStream.generate(() -> 1).limit(tenants).toArray()));
        contenders.put("static-hindsight-mean", Contender.split(schedule, schedule::demandOverTime));
        contenders.put("score-proportional", new Contender.Planned(schedule, dissertation));

        double bound = play(Contender.unlimited(), fraction -> {}).served();
        List<PolicyOutcome> outcomes = new ArrayList<>();
        contenders.forEach((name, contender) -> {
            Tally tally =
                    play(contender, fraction -> progress.accept((outcomes.size() + fraction) / contenders.size()));
            outcomes.add(new PolicyOutcome(name, tally));
        });
        progress.accept(1);
        String resource = schedule.capacity.names().get(schedule.measured);
        return new QuotaReplayResult(resource, bound, schedule.steps, (long) schedule.steps * tenants, outcomes);
    }

    private Tally play(Contender contender, DoubleConsumer progress) {
        Cluster cluster = new Cluster(schedule);
        Tally tally = new Tally(schedule);
        Contender.Writer writer = (tenant, quota) -> {
            cluster.write(tenant, quota);
            tally.writes++;
            tally.overcommits += cluster.isOvercommitted() ? 1 : 0;
        };
        int arrivedBefore = 0;
        for (int step = 0; step < schedule.steps; step++) {
            cluster.depart(step);
            int arrived = cluster.arrive(step);
            cluster.admit();
            for (int instance = arrivedBefore; instance < arrived && step > 0; instance++) {
                tally.countArrival(cluster.isRunning(instance));
            }
            arrivedBefore = arrived;
            contender.react(step, cluster, writer);
            cluster.admit();
            tally.countStep(step, cluster);
            if (step % STEPS_A_REPORT == 0) {
                progress.accept((double) step / schedule.steps);
            }
        }
        return tally;
    }
}
