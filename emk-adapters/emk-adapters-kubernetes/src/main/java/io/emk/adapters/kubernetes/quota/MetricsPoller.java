package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Daemons;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads live metrics off the cycle's thread, so that a slow source never keeps a blocked pod waiting. */
final class MetricsPoller {
    private static final Duration FRESH_FOR = Duration.ofSeconds(25);

    private final LiveMetrics metrics;
    private final Clock clock;
    private volatile LiveMetrics.Reading latest = LiveMetrics.Reading.EMPTY;
    private Instant due = Instant.MIN;
    private @Nullable Thread reader;

    MetricsPoller(LiveMetrics metrics, Clock clock) {
        this.metrics = metrics;
        this.clock = clock;
    }

    /** Returns the last reading at once, and starts the next if it is due. */
    synchronized LiveMetrics.Reading latest() {
        Instant now = clock.instant();
        if (!metrics.equals(LiveMetrics.NONE) && !now.isBefore(due) && (reader == null || !reader.isAlive())) {
            due = now.plus(FRESH_FOR);
            reader = Daemons.named("emk-metrics", () -> latest = metrics.read(now));
            reader.start();
        }
        return latest;
    }
}
