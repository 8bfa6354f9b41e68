package io.emk.model.replay.internal.spot;

import io.emk.model.types.offering.Offering;
import java.util.ArrayList;
import java.util.List;

/** The instances that a policy holds of one offering. They are billed from the request, start-up included. */
final class Rental {
    final Offering offering;
    final int replicasEach;
    int requested;
    /** How many have had notice. They are the first of {@link #readyAt}. */
    int noticed;

    private final SpotScenario scenario;
    private final Supply supply;
    private final double maxPrice;
    // When each instance works from, earliest first. The newest are the first to go.
    private final List<Double> readyAt = new ArrayList<>();

    Rental(SpotScenario scenario, Offering offering, Supply supply, boolean capsPrice) {
        this.scenario = scenario;
        this.offering = offering;
        this.supply = supply;
        replicasEach = scenario.settings.replicasPerInstance(offering);
        maxPrice = capsPrice ? scenario.onDemandEquivalent(offering) : Double.MAX_VALUE;
    }

    /** Asks for a count. Those with notice go first. What the market cannot supply now does not come later. */
    void request(int count, double now) {
        requested = count;
        readyAt.subList(0, noticed).clear();
        noticed = 0;
        int granted = Math.min(count, limitAt(now));
        keep(granted);
        while (readyAt.size() < granted) {
            readyAt.add(now + SpotScenario.seconds(scenario.settings.startUp()));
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

    int limitAt(double now) {
        return supply.limitAt(now, maxPrice);
    }

    /** Returns the price over that of the same replicas on demand. */
    double ratioAt(double now) {
        return supply.priceAt(now) / scenario.onDemandEquivalent(offering);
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
    double underWay(int count, double now) {
        double sum = 0;
        for (double since : readyAt.subList(0, count)) {
            sum += Math.min(1, 2 * (now - since) / scenario.timePerJob);
        }
        return sum;
    }

    double throughputAt(double now) {
        return readyAt(now) * scenario.throughput(offering);
    }

    double costPerSecondAt(double now) {
        return readyAt.isEmpty() ? 0 : readyAt.size() * supply.priceAt(now) / 3600;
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
