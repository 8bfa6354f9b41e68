package io.emk.model.replay.internal.spot;

import java.time.Duration;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;

/** How many spot instances one offering could supply, at even ticks from the start of a replay. Immutable. */
public final class Availability {
    static final int UNLIMITED = Integer.MAX_VALUE;

    private final Duration tick;
    private final int[] instances;

    /**
     * Copies a trace. One that never exceeds 1 was probed with a single node, so its 1 means no limit.
     *
     * @throws IllegalArgumentException if the tick is under a second, or the trace is empty or has a negative count
     */
    public Availability(Duration tick, int[] instances) {
        if (tick.toSeconds() < 1) {
            throw new IllegalArgumentException("The trace's tick is %s. Use a second or more.".formatted(tick));
        }
        if (Arrays.stream(instances).min().orElse(-1) < 0) {
            throw new IllegalArgumentException("The trace is empty or has a negative count. Give one count a tick.");
        }
        boolean oneNode = Arrays.stream(instances).allMatch(count -> count <= 1);
        this.tick = tick;
        this.instances = Arrays.stream(instances)
                .map(count -> oneNode && count == 1 ? UNLIMITED : count)
                .toArray();
    }

    /** Returns the time that the trace covers. */
    public Duration length() {
        return tick.multipliedBy(instances.length);
    }

    /** Returns the limit from each second at which it changes. */
    NavigableMap<Double, Integer> changes() {
        NavigableMap<Double, Integer> changes = new TreeMap<>();
        for (int i = 0; i < instances.length; i++) {
            if (i == 0 || instances[i] != instances[i - 1]) {
                changes.put(SpotScenario.seconds(tick) * i, instances[i]);
            }
        }
        return changes;
    }
}
