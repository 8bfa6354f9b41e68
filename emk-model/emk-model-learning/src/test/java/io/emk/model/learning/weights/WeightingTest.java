package io.emk.model.learning.weights;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.emk.topsis.Criterion;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class WeightingTest {
    @Test
    void entropyOfOneAndOfTwoHoldersAmongFour() {
        // The entropies are 0 and 1/2.
        assertThat(weights(Weighting.ENTROPY, new double[] {8, 0, 0, 0}, new double[] {3, 3, 0, 0}))
                .containsExactly(new double[] {2 / 3.0, 1 / 3.0}, within(1e-12));
    }

    @Test
    void criticFavoursTheCriterionThatDisagrees() {
        double[] rising = {1, 2, 3};

        assertThat(weights(Weighting.CRITIC, rising, rising, new double[] {3, 2, 1}))
                .containsExactly(new double[] {0.25, 0.25, 0.5}, within(1e-12));
        assertThat(weights(Weighting.CRITIC, rising, rising)).containsExactly(0.5, 0.5);
    }

    @Test
    void principalComponentsOfACorrelatedPairAndALoner() {
        // The pair correlates by 0.6, so the eigenvalues are 1.6, 1 and 0.4, and the communalities 0.8, 0.8 and 1.
        double[] weights = weights(
                Weighting.PRINCIPAL_COMPONENTS,
                new double[] {1, 1, -1, -1},
                new double[] {1.4, -0.2, 0.2, -1.4},
                new double[] {1, -1, -1, 1});

        assertThat(weights).containsExactly(new double[] {0.8 / 2.6, 0.8 / 2.6, 1 / 2.6}, within(1e-9));
    }

    @Property(seed = "4")
    void aValueOutsideItsBoundsCountsAsTheBound(@ForAll Weighting method) {
        List<Criterion> criteria =
                List.of(Criterion.benefit("a", 1).within(1, 10), Criterion.cost("b", 1), Criterion.cost("c", 1));
        double[] b = {4, 1, 3, 9};
        double[] c = {2, 7, 5, 6};

        assertThat(method.weights(criteria, new double[] {-5, 2, 6, 1e6}, b, c))
                .containsExactly(method.weights(criteria, new double[] {1, 2, 6, 10}, b, c));
    }

    @Test
    void refusesWhatHasNoAnswer() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> weights(Weighting.CRITIC, new double[] {1, 1}))
                .withMessageContaining("No criterion differs");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> weights(Weighting.ENTROPY, new double[] {1, -2}))
                .withMessageContaining("'c0' has the value -2");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> weights(Weighting.CRITIC, new double[] {1, Double.NaN}))
                .withMessageContaining("'c0' is NaN for alternative 2");
    }

    @Property(seed = "3")
    void aConstantColumnGetsNothingAndChangesNothing(@ForAll Weighting method, @ForAll("matrices") double[][] columns) {
        double[][] wider = Arrays.copyOf(columns, columns.length + 1);
        wider[columns.length] = new double[] {0.1, 0.1, 0.1, 0.1};

        double[] weights = weights(method, columns);

        assertThat(Arrays.stream(weights).sum()).isCloseTo(1, within(1e-12));
        assertThat(Arrays.stream(weights)).allMatch(weight -> weight >= 0);
        assertThat(weights(method, wider)).containsExactly(Arrays.copyOf(weights, wider.length));
    }

    @Provide
    Arbitrary<double[][]> matrices() {
        return Arbitraries.of(0.0, 1e-300, 1.0, Math.nextUp(1.0), 2.0, 7.5, 1e300, Double.MAX_VALUE)
                .array(double[].class)
                .ofSize(4)
                .filter(column -> Arrays.stream(column).distinct().count() > 1)
                .array(double[][].class)
                .ofMinSize(1)
                .ofMaxSize(6);
    }

    private static double[] weights(Weighting method, double[]... columns) {
        List<Criterion> criteria = IntStream.range(0, columns.length)
                .mapToObj(i -> Criterion.benefit("c" + i, 1))
                .toList();
        return method.weights(criteria, columns);
    }
}
