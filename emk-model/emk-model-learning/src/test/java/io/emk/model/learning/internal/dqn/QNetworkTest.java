package io.emk.model.learning.internal.dqn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QNetworkTest {
    private static final double STEP = 1e-6;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void everyGradientMatchesACentralDifference(long seed) {
        Random random = new Random(seed);
        QNetwork network = QNetwork.random(random, Features.NAMES.size(), 24, 12, 1);
        // Biases start at zero, which would hide a mistake in their part.
        network.layers().forEach(layer -> Arrays.setAll(layer.data, i -> layer.data[i] + 0.1 * random.nextGaussian()));
        DMatrixRMaj inputs = DMatrixRMaj.wrap(
                5,
                Features.NAMES.size(),
                random.doubles(5L * Features.NAMES.size()).toArray());
        double[] targets = random.doubles(5).toArray();

        List<DMatrixRMaj> gradients = network.gradients(inputs, targets);

        for (int layer = 0; layer < gradients.size(); layer++) {
            double[] weights = network.layers().get(layer).data;
            double[] numerical = new double[weights.length];
            for (int i = 0; i < weights.length; i++) {
                double weight = weights[i];
                weights[i] = weight + STEP;
                double above = loss(network, inputs, targets);
                weights[i] = weight - STEP;
                numerical[i] = (above - loss(network, inputs, targets)) / (2 * STEP);
                weights[i] = weight;
            }
            assertThat(gradients.get(layer).data).containsExactly(numerical, within(1e-8));
            assertThat(Arrays.stream(numerical).map(Math::abs).max().orElseThrow())
                    .isGreaterThan(1e-3);
        }
    }

    @Test
    void aValueOnPaper() {
        QNetwork network = new QNetwork(List.of(
                new DMatrixRMaj(new double[][] {{1, -1}, {1, 0}}), new DMatrixRMaj(new double[][] {{2}, {10}, {0.5}})));
        // The hidden units get 3 and -2, and the rectifier turns the second into -0.1.
        assertThat(network.values(new DMatrixRMaj(new double[][] {{2}}))).containsExactly(6 - 1 + 0.5);
    }

    private static double loss(QNetwork network, DMatrixRMaj inputs, double[] targets) {
        double[] values = network.values(inputs);
        double sum = 0;
        for (int row = 0; row < targets.length; row++) {
            sum += Math.pow(values[row] - targets[row], 2) / 2;
        }
        return sum / targets.length;
    }
}
