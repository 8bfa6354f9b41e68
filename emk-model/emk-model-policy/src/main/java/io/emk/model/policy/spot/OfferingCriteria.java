package io.emk.model.policy.spot;

import io.emk.topsis.Criterion;
import io.emk.topsis.Normalization;
import io.emk.topsis.Topsis;

/**
 * The criteria by which spot offerings are ranked. The scales are fixed, so that a tiny difference in volatility is
 * not stretched until it outweighs a large one in price.
 */
final class OfferingCriteria {
    private static final double MANY_INTERRUPTIONS = 3;

    private OfferingCriteria() {}

    /** The first column is the lowest price per replica over the offering's own. */
    static Topsis weighted(double price, double volatility, double interruptions) {
        return Topsis.builder()
                .add(Criterion.benefit("price", price).within(0, 1))
                .add(Criterion.cost("volatility", volatility).within(0, 1))
                .add(Criterion.cost("interruptions", interruptions).within(0, MANY_INTERRUPTIONS))
                .normalization(Normalization.FIXED)
                .build();
    }
}
