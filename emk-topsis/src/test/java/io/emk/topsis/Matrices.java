package io.emk.topsis;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Seeded test data. */
final class Matrices {
    private Matrices() {}

    /** Kinds of column, among them each that breaks the textbook algorithm. */
    enum Shape {
        UNIFORM(random -> random.nextDouble(100)),
        SIGNED(random -> random.nextDouble(-100, 100)),
        NEGATIVE(random -> -random.nextDouble(100)),
        FEW_VALUES(random -> random.nextInt(3)),
        SIGNED_ZEROS(random -> random.nextInt(3) * (random.nextBoolean() ? -0.0 : 1.0)),
        ZERO(random -> 0),
        CONSTANT(random -> 7.1),
        LARGE_OFFSET(random -> 1e15 + random.nextInt(8) / 8.0),
        HUGE(random -> random.nextDouble(1e300)),
        HUGE_OFFSET(random -> 1e300 + random.nextInt(4) * Math.ulp(1e300)),
        TINY(random -> random.nextDouble() * 1e-300),
        TINY_OFFSET(random -> 1e-300 + random.nextInt(4) * Math.ulp(1e-300)),
        SUBNORMAL(random -> random.nextInt(-5, 6) * Double.MIN_VALUE),
        WHOLE_RANGE(random -> random.nextDouble(-1, 1) * Double.MAX_VALUE),
        ANY_MAGNITUDE(random -> Math.pow(10, random.nextDouble(-300, 300))),
        NEAR_THE_RESCALING_LIMIT(random -> Math.scalb(random.nextDouble(1, 2), random.nextInt(448, 451))),
        NEAR_THE_LOWER_LIMIT(random -> Math.scalb(random.nextDouble(1, 2), -random.nextInt(449, 453)));

        @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
        private final ToDoubleFunction<SplittableRandom> values;

        Shape(ToDoubleFunction<SplittableRandom> values) {
            this.values = values;
        }

        double next(SplittableRandom random) {
            return values.applyAsDouble(random);
        }
    }

    static double[][] columns(List<Shape> shapes, int rows, SplittableRandom random) {
        return shapes.stream()
                .map(shape -> IntStream.range(0, rows)
                        .mapToDouble(row -> shape.next(random))
                        .toArray())
                .toArray(double[][]::new);
    }

    /** Random directions and weights, and bounds that cut through the values: of each column, or of one in four. */
    static Topsis topsis(List<Shape> shapes, Normalization normalization, SplittableRandom random) {
        Topsis.Builder builder = Topsis.builder().normalization(normalization);
        double[] weights = weights(shapes.size(), random);
        for (int column = 0; column < shapes.size(); column++) {
            double a = shapes.get(column).next(random);
            double b = shapes.get(column).next(random);
            Direction direction = random.nextBoolean() ? Direction.BENEFIT : Direction.COST;
            Criterion criterion = Criterion.of("c" + column, direction, weights[column]);
            boolean bounded = normalization == Normalization.FIXED || random.nextInt(4) == 0;
            builder.add(
                    bounded ? criterion.within(Math.min(a, b), a == b ? Math.nextUp(a) : Math.max(a, b)) : criterion);
        }
        return builder.build();
    }

    /** Ordinary weights, some 0; one time in four, weights of any magnitude. */
    static double[] weights(int count, SplittableRandom random) {
        boolean extreme = random.nextInt(4) == 0;
        double[] weights = new double[count];
        for (int column = 0; column < count; column++) {
            weights[column] = extreme ? Math.pow(10, random.nextDouble(-300, 308)) : random.nextInt(4);
        }
        weights[random.nextInt(count)] += 1e-300;
        return weights;
    }

    /** Distinct ids whose order is not that of their rows. */
    static List<String> ids(int rows) {
        return IntStream.range(0, rows)
                .mapToObj(row -> Integer.toHexString(row * 0x9E3779B1))
                .toList();
    }
}
