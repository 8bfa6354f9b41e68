package io.emk.adapters.prices;

import io.emk.model.types.offering.PriceFeed;
import io.emk.model.types.offering.PriceFeedException;
import io.emk.model.types.offering.PriceHistory;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps another feed's last good prices, with the time at which they were read, and refreshes them on a daemon thread.
 * A slow or throttled service therefore never holds up a decision for long. Thread-safe.
 */
public final class CachedPriceFeed implements PriceFeed {
    private static final Logger LOG = LoggerFactory.getLogger(CachedPriceFeed.class);
    private static final Duration FORGET_AFTER = Duration.ofDays(1);

    private final PriceFeed feed;
    private final Duration refreshEvery;
    private final Duration patience;
    private final Clock clock;
    private final Map<Set<String>, Entry> entries = new ConcurrentHashMap<>();

    /**
     * Wraps a feed. Nothing is read yet.
     *
     * @param refreshEvery the least time between two calls for the same types, whether the first succeeded or not
     * @param patience how long {@link #read} waits for a refresh
     */
    public CachedPriceFeed(PriceFeed feed, Duration refreshEvery, Duration patience, Clock clock) {
        this.feed = feed;
        this.refreshEvery = refreshEvery;
        this.patience = patience;
        this.clock = clock;
    }

    /**
     * Returns the freshest prices that can be had in time. Check their {@linkplain PriceHistory#readAt age}.
     *
     * @throws PriceFeedException only if these types have never been read
     */
    @Override
    public PriceHistory read(Set<String> instanceTypes) {
        Entry entry = entry(instanceTypes);
        try {
            entry.refreshIfDue().await(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        PriceHistory prices = entry.lastGood;
        if (prices == null) {
            throw new PriceFeedException(entry.problem);
        }
        return prices;
    }

    /** Returns the prices at hand, perhaps none, without waiting. It starts a refresh if one is due. */
    public PriceHistory peek(Set<String> instanceTypes) {
        Entry entry = entry(instanceTypes);
        entry.refreshIfDue();
        return Objects.requireNonNullElse(entry.lastGood, PriceHistory.EMPTY);
    }

    private Entry entry(Set<String> instanceTypes) {
        return entries.computeIfAbsent(Set.copyOf(instanceTypes), Entry::new);
    }

    private final class Entry {
        private final Set<String> types;
        private volatile @Nullable PriceHistory lastGood;
        private volatile String problem = "The price feed has not answered yet.";
        private volatile Instant dueAt = clock.instant();
        private CountDownLatch refreshed = new CountDownLatch(0);

        Entry(Set<String> types) {
            this.types = types;
        }

        synchronized CountDownLatch refreshIfDue() {
            Instant now = clock.instant();
            if (refreshed.getCount() == 0 && !now.isBefore(dueAt)) {
                dueAt = now.plus(refreshEvery);
                entries.values().removeIf(unused -> now.isAfter(unused.dueAt.plus(FORGET_AFTER)));
                CountDownLatch done = new CountDownLatch(1);
                Thread thread = new Thread(() -> refresh(done), "emk-prices");
                thread.setDaemon(true);
                thread.start();
                refreshed = done;
            }
            return refreshed;
        }

        private void refresh(CountDownLatch done) {
            try {
                lastGood = feed.read(types);
            } catch (RuntimeException e) {
                // Only a feed's own exception is known to hold no key.
                problem = e instanceof PriceFeedException
                        ? String.valueOf(e.getMessage())
                        : "The price feed failed with " + e.getClass().getName() + ".";
                LOG.warn("The prices of {} were not refreshed. {}", types, problem);
            } finally {
                done.countDown();
            }
        }
    }
}
