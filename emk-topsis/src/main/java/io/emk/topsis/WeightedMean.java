package io.emk.topsis;

/** The weights of a composite's three parts, scaled so that the largest is 1 and their sum cannot overflow. */
record WeightedMean(double first, double second, double third) {
    static final WeightedMean EQUAL = new WeightedMean(1, 1, 1);

    static WeightedMean of(String parts, double first, double second, double third) {
        double largest = Math.max(first, Math.max(second, third));
        if (!Double.isFinite(largest) || largest == 0 || first < 0 || second < 0 || third < 0) {
            throw new IllegalArgumentException(
                    "The weights of %s are %s, %s and %s. Supply finite weights of 0 or more, not all 0."
                            .formatted(parts, first, second, third));
        }
        return new WeightedMean(first / largest, second / largest, third / largest);
    }

    double apply(double a, double b, double c) {
        return (first * a + second * b + third * c) / (first + second + third);
    }
}
