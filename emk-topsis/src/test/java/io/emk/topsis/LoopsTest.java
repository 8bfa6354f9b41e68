package io.emk.topsis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

final class LoopsTest {
    private static final double[] MAGNITUDES = {0, Double.MIN_VALUE, 1e-300, 1, Math.nextUp(1.0), 2, Double.MAX_VALUE};

    @Test
    void extremesAreExactForAnySignsAndMagnitudes() {
        SplittableRandom random = new SplittableRandom(1);
        Summary summary = new Summary();
        for (int trial = 0; trial < 5000; trial++) {
            int negativeInFour = random.nextInt(5);
            int smallest = random.nextInt(MAGNITUDES.length);
            double[] column = new double[random.nextInt(1, 70)];
            Arrays.setAll(
                    column,
                    row -> MAGNITUDES[random.nextInt(smallest, MAGNITUDES.length)]
                            * (random.nextInt(4) < negativeInFour ? -1 : 1));
            int from = random.nextInt(column.length);

            Kernels.LOOPS.summarise(column, from, column.length, false, summary);

            // Adding zero turns -0.0 into 0.0.
            assertThat(summary.min + 0.0)
                    .isEqualTo(Arrays.stream(column).skip(from).min().orElseThrow() + 0.0);
            assertThat(summary.max + 0.0)
                    .isEqualTo(Arrays.stream(column).skip(from).max().orElseThrow() + 0.0);
        }
    }
}
