package io.emk.model.types.offering;

import java.util.Set;

/** A source of prices in one region. Implementations live in the adapters, may block, and are thread-safe. */
@FunctionalInterface
public interface PriceFeed {
    /**
     * Returns the current spot and on-demand prices of some instance types, with the last day's history where the
     * source keeps one. A type that the source does not know is left out.
     *
     * @throws PriceFeedException if the source cannot be read, or gives a zero or ambiguous price
     */
    PriceHistory read(Set<String> instanceTypes);
}
