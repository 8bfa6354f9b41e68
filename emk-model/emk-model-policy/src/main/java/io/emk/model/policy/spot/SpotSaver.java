package io.emk.model.policy.spot;

import io.emk.model.policy.spot.SpotPlan.OfferingReport;
import io.emk.model.policy.spot.SpotPlan.OfferingReport.Verdict;
import io.emk.model.types.offering.Market;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceHistory;
import io.emk.topsis.Criterion;
import io.emk.topsis.Normalization;
import io.emk.topsis.Topsis;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says which spot offerings are cheap, and ranks them. */
record SpotSaver(SpotSettings settings, PriceHistory prices, Instant now) {
    private static final Duration VOLATILITY_WINDOW = Duration.ofDays(1);
    // A move to another offering must earn its start-up back within this time.
    private static final Duration PAYBACK = Duration.ofHours(1);
    private static final int CYCLES_OF_LATE = 18;
    private static final double MANY_INTERRUPTIONS = 3;

    /**
     * Returns the criteria with these weights. The first is the lowest price per replica over the offering's own. Scales
     * are fixed, so that a tiny difference in volatility is not stretched until it outweighs a large one in price.
     */
    static Topsis criteria(double price, double volatility, double interruptions) {
        return Topsis.builder()
                .add(Criterion.benefit("price", price).within(0, 1))
                .add(Criterion.cost("volatility", volatility).within(0, 1))
                .add(Criterion.cost("interruptions", interruptions).within(0, MANY_INTERRUPTIONS))
                .normalization(Normalization.FIXED)
                .build();
    }

    /** Returns a report for each spot fleet, best first. */
    List<OfferingReport> assess(List<Fleet> fleets) {
        double[] perReplica = fleets.stream()
                .mapToDouble(fleet -> expectedPerReplica(fleet) * (fleet.alive() > 0 ? 1 : 1 + startUpShare()))
                .toArray();
        double lowest = Arrays.stream(perReplica).min().orElse(0);
        double[] cheapness = Arrays.stream(perReplica)
                .map(own -> Double.isFinite(own) ? lowest / own : 0)
                .toArray();
        double[] volatility = fleets.stream()
                .mapToDouble(fleet -> prices.volatility(fleet.offering, now.minus(VOLATILITY_WINDOW), now))
                .toArray();
        double[] interruptions =
                fleets.stream().mapToDouble(Fleet::interruptions).toArray();
        double[] scores = settings.ranking().score(new double[][] {cheapness, volatility, interruptions});
        return IntStream.range(0, scores.length)
                .mapToObj(i -> report(fleets.get(i), volatility[i], scores[i]))
                .sorted(Comparator.comparingDouble(OfferingReport::score).reversed())
                .toList();
    }

    private Optional<BigDecimal> hourly(Offering offering) {
        return prices.at(offering, now).map(Price::hourly);
    }

    /** The price now, and its mean rise in a cycle of late, which on average is paid for half of the coming one. */
    private double expectedPerReplica(Fleet fleet) {
        double present = perReplica(fleet, now);
        double most = onDemandEquivalent(fleet).map(BigDecimal::doubleValue).orElse(0.0) / fleet.replicasPerInstance;
        double rises = 0;
        double later = present;
        for (int ago = 1; ago <= CYCLES_OF_LATE; ago++) {
            double earlier = perReplica(fleet, now.minus(settings.cycle().multipliedBy(ago)));
            // Above on-demand the instance is taken back, so no more than that is ever paid.
            rises += Math.max(0, Math.min(later, most) - earlier);
            later = earlier;
        }
        return present + rises / CYCLES_OF_LATE / 2;
    }

    private double perReplica(Fleet fleet, Instant time) {
        return prices.at(fleet.offering, time)
                .map(price -> price.hourly().doubleValue() / fleet.replicasPerInstance)
                .orElse(Double.POSITIVE_INFINITY);
    }

    private double startUpShare() {
        return JobMonitor.seconds(settings.startUp()) / JobMonitor.seconds(PAYBACK);
    }

    private OfferingReport report(Fleet fleet, double volatility, double score) {
        Price price = fleet.price.orElse(null);
        BigDecimal maxPrice = onDemandEquivalent(fleet).orElse(null);
        return new OfferingReport(
                fleet.offering,
                verdict(price, maxPrice),
                price,
                maxPrice,
                volatility,
                fleet.interruptions(),
                fleet.avoided(),
                price == null ? 0 : score);
    }

    // The lower of the type's own on-demand price and that of as many replicas on the fall-back offering.
    private Optional<BigDecimal> onDemandEquivalent(Fleet fleet) {
        Offering spot = fleet.offering;
        BigDecimal fallBackReplicas = BigDecimal.valueOf(settings.replicasPerInstance(settings.onDemand()));
        Optional<BigDecimal> own = hourly(new Offering(spot.instanceType(), spot.zone(), Market.ON_DEMAND));
        Optional<BigDecimal> fallBack = hourly(settings.onDemand())
                .map(price -> price.multiply(BigDecimal.valueOf(fleet.replicasPerInstance))
                        .divide(fallBackReplicas, MathContext.DECIMAL64));
        return Stream.concat(own.stream(), fallBack.stream()).min(Comparator.naturalOrder());
    }

    private Verdict verdict(@Nullable Price price, @Nullable BigDecimal maxPrice) {
        if (price == null || maxPrice == null) {
            return Verdict.UNKNOWN;
        }
        if (now.isAfter(prices.readAt().plus(settings.maxPriceAge()))) {
            return Verdict.STALE;
        }
        if (price.hourly().compareTo(maxPrice) >= 0) {
            return Verdict.ABOVE_ON_DEMAND;
        }
        return price.hourly().compareTo(maxPrice.multiply(settings.cheapRatio())) <= 0 ? Verdict.CHEAP : Verdict.DEAR;
    }
}
