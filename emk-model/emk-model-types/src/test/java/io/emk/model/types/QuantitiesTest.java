package io.emk.model.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantitiesTest {
    @ParameterizedTest
    @CsvSource({
        "cpu, 0.5, 500, 500m",
        "cpu, 1000m, 1000, 1",
        "cpu, 0.0001, 1, 1m",
        "cpu, 1e3, 1000000, 1000",
        "memory, 1.5Gi, 1610612736, 1536Mi",
        "memory, 1.1Gi, 1181116007, 1181116007",
        "memory, 1181116006400m, 1181116007, 1181116007",
        "memory, 1E, 1000000000000000000, 976562500000000Ki",
        "storage, 1024Mi, 1073741824, 1Gi",
        "nvidia.com/gpu, 1k, 1000, 1000"
    })
    void readsAndWritesAsKubernetesDoes(String resource, String text, long amount, String formatted) {
        assertThat(Quantities.parse(resource, text)).isEqualTo(amount);
        assertThat(Quantities.format(resource, amount)).isEqualTo(formatted);
    }

    @ParameterizedTest
    @CsvSource({
        "cpu, 1K, Use k (powers of 1000) or Ki",
        "memory, 16GB, or Gi",
        "memory, 512m, Write 512Mi",
        "memory, 8Ei, too large",
        "cpu, -1, negative",
        "cpu, NaN, no quantity",
        "nvidia.com/gpu, 0.5, whole"
    })
    void refusalsGiveTheValueAndAWayOut(String resource, String text, String wayOut) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Quantities.parse(resource, text))
                .withMessageContainingAll(resource, "'" + text + "'", wayOut);
    }

    @Test
    void whatAServerAcceptedIsRoundedUp() {
        assertThat(Quantities.parseRoundingUp("memory", "512m")).isEqualTo(1);
    }

    @Property(seed = "1")
    void formattingLosesNothing(@ForAll @LongRange(min = 0) long amount) {
        for (String resource : new String[] {"cpu", "memory", "nvidia.com/gpu"}) {
            assertThat(Quantities.parse(resource, Quantities.format(resource, amount)))
                    .isEqualTo(amount);
        }
    }

    @Property(seed = "2", tries = 5000)
    void anyTextIsAnAmountOrAClearRefusal(
            @ForAll @StringLength(max = 8) @Chars({'0', '1', '9', '.', '-', '+', 'e', 'E', 'K', 'i', 'm', ' '})
                    String text) {
        try {
            assertThat(Quantities.parse("memory", text)).isNotNegative();
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal).hasMessageStartingWith("memory is '" + text.strip() + "'");
        }
    }
}
