package io.emk.model.replay.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.emk.model.replay.quota.Indices.Level;
import io.emk.model.replay.quota.Indices.Weights;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class IndicesTest {
    @Test
    void jainRunsFromOneOverNToOne() {
        assertThat(Indices.jain(3, 3, 3)).isEqualTo(1);
        assertThat(Indices.jain(1e300, 0, 0, 0)).isEqualTo(0.25);
        assertThat(Indices.jain(1, 2)).isEqualTo(0.9);
        assertThat(Indices.jain(0, 0)).isEqualTo(1);
    }

    @Test
    void indicesFollowTheEquations() {
        assertThat(Indices.flexibility(0.5, 0, 1, Weights.EQUAL)).isEqualTo(2.5);
        assertThat(Indices.adaptability(0.5, 1, 0, new Weights(2, 1, 1))).isEqualTo(3.75);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Indices.flexibility(30, 0, 0, Weights.EQUAL))
                .withMessageContaining("reconfigurationTime is 30");
    }

    @Test
    void levelsFollowTheTable() {
        assertThat(DoubleStream.of(0.99, 1, 2.99, 3, 4.49, 4.5, 5).mapToObj(Level::of))
                .containsExactly(
                        Level.NONE,
                        Level.LOW,
                        Level.MODERATE,
                        Level.GOOD,
                        Level.HIGH,
                        Level.EXCELLENT,
                        Level.EXCELLENT);
    }
}
