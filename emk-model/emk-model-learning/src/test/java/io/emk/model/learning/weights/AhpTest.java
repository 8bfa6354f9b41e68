package io.emk.model.learning.weights;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class AhpTest {
    private final Ahp.Builder judgements = Ahp.builder(List.of("a", "b", "c"));

    @Test
    void consistentJudgementsGiveTheirRatios() {
        Ahp ahp = judgements
                .compare("b", "a", 0.33)
                .compare("a", "b", 3)
                .compare("b", "c", 2)
                .compare("a", "c", 6)
                .build();

        assertThat(ahp.weights()).containsExactly(new double[] {6 / 9.0, 2 / 9.0, 1 / 9.0}, within(1e-12));
        assertThat(ahp.consistencyRatio()).isCloseTo(0, within(1e-12));
    }

    @Test
    void aCircleIsInconsistent() {
        Ahp ahp = judgements
                .compare("a", "b", 2)
                .compare("b", "c", 2)
                .compare("c", "a", 2)
                .build();

        // Each row sums to 3.5, which is therefore the eigenvalue.
        assertThat(ahp.consistencyRatio()).isCloseTo(0.25 / 0.52, within(1e-12));
        assertThat(ahp.isConsistent()).isFalse();
    }

    @Test
    void refusesGapsAndContradictions() {
        judgements.compare("a", "b", 3);

        assertThatIllegalArgumentException().isThrownBy(judgements::build).withMessageContaining("'a' against 'c'");
        assertThatIllegalArgumentException().isThrownBy(() -> judgements.compare("b", "a", 3));
        assertThatIllegalArgumentException().isThrownBy(() -> judgements.compare("a", "a", 2));
        assertThatIllegalArgumentException().isThrownBy(() -> judgements.compare("a", "c", 0));
    }
}
