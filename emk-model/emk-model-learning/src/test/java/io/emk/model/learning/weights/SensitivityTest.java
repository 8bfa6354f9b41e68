package io.emk.model.learning.weights;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.emk.model.learning.weights.Sensitivity.RankStability;
import io.emk.topsis.Topsis;
import java.util.List;
import org.junit.jupiter.api.Test;

class SensitivityTest {
    @Test
    void theLeadHoldsAsOftenAsGeometrySays() {
        // a leads while 2u > v, for u and v even on [0.5, 1.5]. The corner where it does not has area 1/16.
        Topsis topsis = Topsis.builder().maximise("x", 2).maximise("y", 1).build();
        Sensitivity sensitivity =
                Sensitivity.builder().wobble(0.5).trials(10_000).build();
        double[][] columns = {{1, 0, 0}, {0, 1, 0}};

        List<RankStability> result = sensitivity.analyse(topsis, List.of("a", "b", "c"), columns);

        assertThat(result.get(0).holds()).isCloseTo(15 / 16.0, within(0.01));
        assertThat(result.get(0).worstRank()).isEqualTo(2);
        assertThat(result.get(1).first()).isCloseTo(1 / 16.0, within(0.01));
        assertThat(result.get(2)).isEqualTo(new RankStability("c", 3, 1, 0, 3, 3));
        assertThat(sensitivity.analyse(topsis, List.of("a", "b", "c"), columns)).isEqualTo(result);
    }
}
