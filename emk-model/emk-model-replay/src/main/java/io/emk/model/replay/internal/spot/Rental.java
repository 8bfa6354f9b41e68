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

    Rental(Supply supply, double maxPrice, double throughput) {
        this.supply = supply;
        this.maxPrice = maxPrice;
        this.throughput = throughput;
    }

    /** Asks for a count. What the market cannot supply now does not come later. */
    void request(int count, double now, double startUp) {
        requested = count;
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
