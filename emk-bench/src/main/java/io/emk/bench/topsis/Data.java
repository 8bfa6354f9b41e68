package io.emk.bench.topsis;

import java.util.SplittableRandom;

/** How a benchmark's values are drawn. */
public enum Data {
    /** Evenly from 1 to 1,000. */
    UNIFORM,
    /**
     * Powers of two from 1 to 128, each half as likely as the one before. Rows are copies of one template for every
     * hundred, as tenants are of a few sizes, so many tie.
     */
    SKEWED;

    double next(SplittableRandom random) {
        return this == UNIFORM
                ? random.nextDouble(1, 1000)
                : 1 << Integer.numberOfTrailingZeros(random.nextInt() | 128);
    }
}
