package io.emk.adapters.kubernetes.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.emk.adapters.kubernetes.Yaml;
import io.emk.adapters.spec.internal.text.Value;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedPartsTest {
    @Test
    void aConditionKeepsItsTimeUntilItsTruthChanges() {
        Instant later = Instant.EPOCH.plusSeconds(60);
        List<Condition> first = Conditions.after(null, 1L, Instant.EPOCH)
                .set("Ready", true, "A", "")
                .toList();

        assertThat(Conditions.after(first, 1L, later)
                        .set("Ready", true, "A", "")
                        .toList())
                .isEqualTo(first);
        assertThat(Conditions.after(first, 1L, later)
                        .set("Ready", false, "B", "")
                        .toList())
                .singleElement()
                .returns(later.toString(), Condition::getLastTransitionTime);
    }

    @ParameterizedTest
    @CsvSource({"409,true", "429,true", "500,true", "-1,true", "403,false", "404,false", "422,false"})
    void onlySomeFailuresMayPassByThemselves(int code, boolean mayPass) {
        assertThat(Requests.isTransient(new KubernetesClientException("planted", code, null)))
                .isEqualTo(mayPass);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                             | true
            matchLabels: {a: x}                                            | true
            matchLabels: {a: x, b: z}                                      | false
            matchExpressions: [{key: a, operator: In, values: [x, z]}]     | true
            matchExpressions: [{key: b, operator: In, values: [x]}]        | false
            matchExpressions: [{key: b, operator: NotIn, values: [x]}]     | true
            matchExpressions: [{key: a, operator: DoesNotExist}]           | false
            matchExpressions: [{key: a, operator: Exists}]                 | true
            """)
    void selectorsMatchAsInKubernetes(String selector, boolean matches) {
        assertThat(Selectors.matches(Yaml.read(LabelSelector.class, selector), Map.of("a", "x")))
                .isEqualTo(matches);
    }

    @Test
    void durationsNeedTheirUnits() {
        assertThat(Value.ofOption("f", "1d1.5h5s10ms").duration()).isEqualTo(Duration.parse("P1DT1H30M5.01S"));
        assertThatThrownBy(() -> Value.ofOption("agingPeriod", "10").duration())
                .hasMessageContaining("agingPeriod is '10'");
    }

    @Test
    void aBatchFinishesTheRestBeforeItThrows() {
        Set<Integer> done = ConcurrentHashMap.newKeySet();

        assertThatThrownBy(() -> Requests.inParallel(
                        IntStream.range(0, 50).boxed().toList(), i -> done.add(1000 / i > 0 ? i : -i)))
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThat(done).hasSize(49);
    }
}
