package io.emk.topsis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class CompositesTest {
    private static final QosComposite QOS = QosComposite.DEFAULT;

    @Test
    void qosScalesAreLogarithmicAndClamped() {
        assertThat(QOS.latency(10)).isCloseTo(2 / 3.0, within(1e-12));
        assertThat(QOS.throughput(100)).isCloseTo(0.4, within(1e-12));
        assertThat(QOS.availability(99.9)).isCloseTo(0.5, within(1e-12));
        assertThat(QOS.of(10, 100, 99.9)).isCloseTo((2 / 3.0 + 0.4 + 0.5) / 3, within(1e-12));
        assertThat(QOS.of(0, 1e9, 100)).isEqualTo(1);
        assertThat(QOS.of(1e9, 0, 0)).isZero();
        assertThat(QOS.of(QOS.loosestLatency(), QOS.loosestThroughput(), QOS.loosestAvailability()))
                .isZero();
    }

    @Test
    void scalesAndWeightsCanBeSet() {
        QosComposite qos =
                QosComposite.builder().weights(3, 0, 1).latencyScale(100, 1).build();

        assertThat(qos.of(10, 1e5, 90)).isCloseTo(0.375, within(1e-12));
        assertThat(qos).isNotEqualTo(QOS);
        assertThat(QosComposite.builder().weights(2, 2, 2).build()).isEqualTo(QOS);
        assertThat(FairnessComposite.weighted(0, 1e308, 1e308).of(1, 0.5, 0)).isEqualTo(0.25);
    }

    @Test
    void fairnessFallsWithUse() {
        assertThat(FairnessComposite.DEFAULT.of(0, FairnessComposite.balance(0), FairnessComposite.equity(0.1, 0)))
                .isEqualTo(2 / 3.0);
        assertThat(FairnessComposite.balance(0.25)).isEqualTo(0.75);
        assertThat(FairnessComposite.balance(1.5)).isZero();
        assertThat(FairnessComposite.equity(0.2, 0.2)).isEqualTo(0.5);
        assertThat(FairnessComposite.equity(0, 0)).isEqualTo(1);
    }

    @Test
    void refusesBadValues() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QOS.of(Double.NaN, 1, 99))
                .withMessageContaining("latency");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QosComposite.builder().latencyScale(1, 1000));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QosComposite.builder().throughputScale(0, 10));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QosComposite.builder().availabilityScale(90, 100));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QosComposite.builder().weights(0, 0, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> FairnessComposite.weighted(1, Double.NaN, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> FairnessComposite.DEFAULT.of(0, 1.1, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> FairnessComposite.equity(-1, 0));
    }
}
