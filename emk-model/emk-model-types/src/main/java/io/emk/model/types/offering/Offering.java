package io.emk.model.types.offering;

import java.util.Comparator;

/**
 * One way to rent a machine. Offerings sort by type, market and zone.
 *
 * @param instanceType the provider's name, such as {@code m5.large}
 * @param zone the availability zone, or {@link #ANY_ZONE} where one price holds for the whole region
 */
public record Offering(String instanceType, String zone, Market market) implements Comparable<Offering> {
    /** Stands for every zone of the region. */
    public static final String ANY_ZONE = "";

    private static final Comparator<Offering> ORDER = Comparator.comparing(Offering::instanceType)
            .thenComparing(Offering::market)
            .thenComparing(Offering::zone);

    /** Refuses a blank instance type with an {@link IllegalArgumentException}. */
    public Offering {
        if (instanceType.isBlank()) {
            throw new IllegalArgumentException("An offering has no instance type. Name one, such as m5.large.");
        }
    }

    /** Returns a spot offering in one zone. */
    public static Offering spot(String instanceType, String zone) {
        return new Offering(instanceType, zone, Market.SPOT);
    }

    /** Returns the on-demand offering of a type, in any zone. */
    public static Offering onDemand(String instanceType) {
        return new Offering(instanceType, ANY_ZONE, Market.ON_DEMAND);
    }

    /** Returns whether the provider can take such an instance back. */
    public boolean isSpot() {
        return market == Market.SPOT;
    }

    @Override
    public int compareTo(Offering other) {
        return ORDER.compare(this, other);
    }

    /** Returns words such as {@code m5.large spot in us-east-1a}. */
    @Override
    public String toString() {
        return instanceType + " " + market + (zone.isEmpty() ? "" : " in " + zone);
    }
}
