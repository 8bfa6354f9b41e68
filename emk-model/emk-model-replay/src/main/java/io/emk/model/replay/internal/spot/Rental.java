package io.emk.model.replay.internal.spot;

import java.util.ArrayList;
import java.util.List;

/** The instances that a policy holds of one offering. They are billed from the request, start-up included. */
final class Rental {
    private final Supply supply;
    private final double maxPrice;
    private final double throughput;
    // When each instance works from, earliest first. The newest are the first to go.
    private final List<Double> readyAt = new ArrayList<>();
    private int requested;
    private int noticed;

    Rental(Supply supply, double maxPrice, double throughput) {
        this.supply = supply;
        this.maxPrice = maxPrice;
        this.throughput = throughput;
    }

    /** Asks for a count. Those with notice go first. What the market cannot supply now does not come later. */
    void request(int count, double now, double startUp) {
        requested = count;
        readyAt.subList(0, noticed).clear();
        noticed = 0;
        int granted = Math.min(count, limitAt(now));
        keep(granted);
        while (readyAt.size() < granted) {
            readyAt.add(now + startUp);
        }
    }

    /** Gives up what the market takes back, and returns whether it took any. */
    boolean reclaim(double now) {
        return !readyAt.isEmpty() && keep(limitAt(now));
    }

    /** Returns the first time after {@code from}, and up to {@code until}, at which an instance ready now is lost. */
    double nextLoss(double now, double from, double until) {
        return readyAt.isEmpty() ? Double.POSITIVE_INFINITY : supply.nextFallBelow(readyAt(now), maxPrice, from, until);
    }

    /** Gives notice to the ready instances that will be lost at a later time. One that is starting has no node to show it. */
    void giveNotice(double now, double lostAt) {
        noticed = Math.max(0, readyAt(now) - limitAt(lostAt));
    }

    int noticed() {
        return noticed;
    }

    int limitAt(double now) {
        return supply.limitAt(now, maxPrice);
    }

    double priceAt(double now) {
        return supply.priceAt(now);
    }

    int requested() {
        return requested;
    }

    int held() {
        return readyAt.size();
    }

    int readyAt(double now) {
        int ready = readyAt.size();
        while (ready > 0 && readyAt.get(ready - 1) > now) {
            ready--;
        }
        return ready;
    }

    /**
     * Counts the first so many ready instances, whose replicas are on average halfway through a job. One that has not
     * worked that long yet counts in part.
     */
    double underWay(int count, double now, double timePerJob) {
        double sum = 0;
        for (double since : readyAt.subList(0, count)) {
            sum += Math.min(1, 2 * (now - since) / timePerJob);
        }
        return sum;
    }

    double throughputAt(double now) {
        return readyAt(now) * throughput;
    }

    double costPerSecondAt(double now) {
        return readyAt.isEmpty() ? 0 : readyAt.size() * priceAt(now) / 3600;
    }

    double nextEventAfter(double now) {
        if (readyAt.isEmpty()) {
            return Double.POSITIVE_INFINITY;
        }
        int ready = readyAt(now);
        return Math.min(supply.nextChangeAfter(now), ready < held() ? readyAt.get(ready) : Double.POSITIVE_INFINITY);
    }

    private boolean keep(int count) {
        boolean tooMany = readyAt.size() > count;
        if (tooMany) {
            readyAt.subList(count, readyAt.size()).clear();
        }
        return tooMany;
    }
}
