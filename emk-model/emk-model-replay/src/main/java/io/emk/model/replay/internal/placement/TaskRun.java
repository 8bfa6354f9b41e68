package io.emk.model.replay.internal.placement;

import java.time.Duration;

/**
 * One run of a task in a cluster trace.
 *
 * @param submitted the time from the trace's origin
 * @param cpu the request, as a share of one machine, from 0 to 1
 * @param memory the request, as a share of one machine, from 0 to 1
 */
public record TaskRun(Duration submitted, Duration duration, double cpu, double memory) {
    private static final Duration LONGEST = Duration.ofDays(36_500);

    public TaskRun {
        if (submitted.isNegative() || submitted.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(
                    "The task is submitted at second %d. Use 0 to 100 years.".formatted(submitted.toSeconds()));
        }
        if (duration.isNegative() || duration.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException("The task runs for %d s. Let it end after it starts, within 100 years."
                    .formatted(duration.toSeconds()));
        }
        if (!(cpu >= 0 && cpu <= 1 && memory >= 0 && memory <= 1)) {
            throw new IllegalArgumentException(
                    "The task requests cpu %s and memory %s. Give each as a share of one machine, from 0 to 1."
                            .formatted(cpu, memory));
        }
    }
}
