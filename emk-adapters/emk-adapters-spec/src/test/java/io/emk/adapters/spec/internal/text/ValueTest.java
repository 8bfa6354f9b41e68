package io.emk.adapters.spec.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "12|12",
                "-0.5|-0.5",
                "−3|-3",
                ".5|0.5",
                "5.|5",
                "1e-300|1e-300",
                "1,5E+3|1500",
                "0,123|0.123",
                "1.234|1.234",
                "1,234.5|1234.5",
                "1.234,5|1234.5",
                "1 234 567|1234567",
                "1'234|1234",
                "1,234,567|1234567",
                "12,34,567|1234567",
                "１２|12",
                "$0.096|0.096",
                "3 €|3"
            })
    void readsNumbers(String text, double expected) {
        assertThat(value(text).number()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"NaN", "Infinity", "1e999", "1,234", "1 2", "1.2.3", "0x10", "1f", "10²", "5%", "1,23,4"})
    void refusesWhatIsNoNumber(String text) {
        assertThatThrownBy(() -> value(text).number()).hasMessageContaining("x is '" + text + "'");
    }

    @Test
    void readsUnits() {
        assertThat(value("99,9 %").number("%")).isEqualTo(99.9);
        assertThat(value("25%").fraction()).isEqualTo(0.25);
        assertThat(value("3.0").integer()).isEqualTo(3);
        assertThat(value("1,5 GiB").quantity("memory")).isEqualTo(3L << 29);
        assertThat(value("2GB").quantity("memory")).isEqualTo(2_000_000_000);
        assertThat(value("120.0").quantity("memory", "Gi")).isEqualTo(120L << 30);
        assertThat(value("8.000E+03").quantity("cpu", "m")).isEqualTo(8000);
        assertThat(value("50").duration(ChronoUnit.MILLIS)).isEqualTo(Duration.ofMillis(50));
        assertThatThrownBy(() -> value("50").duration()).hasMessageContaining("no unit");
        assertThatThrownBy(() -> value("512m").quantity("memory")).hasMessageContaining("Write 512Mi");
    }

    @ParameterizedTest
    @ValueSource(strings = {"90m", "1h30m", "1.5 hours", "1,5h", "01:30:00", "PT90M", "5400000ms"})
    void readsDurations(String text) {
        assertThat(value(text).duration()).isEqualTo(Duration.ofMinutes(90));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2025-03-31T14:05:00Z",
                "2025-03-31 14:05",
                "2025-03-31T19:35:00.000+0530",
                "2025-03-31 14:05:00 +0000 UTC",
                "2025/3/31 16:05:00+02",
                "31.03.2025 14:05",
                "3/31/2025 2:05 PM",
                "31-Mar-2025 14:05:00",
                "March 31, 2025, 2:05 pm",
                "Mon, 31 Mar 2025 14:05:00 GMT",
                "1743429900",
                "1743429900000"
            })
    void readsInstants(String text) {
        assertThat(value(text).instant()).isEqualTo("2025-03-31T14:05:00Z");
    }

    @Property(seed = "7")
    void everyDoubleSurvivesBeingWritten(@ForAll long bits) {
        double number = Double.longBitsToDouble(bits);
        if (Double.isFinite(number)) {
            assertThat(value(Double.toString(number)).number()).isEqualTo(number);
        }
    }

    @Property(seed = "11", tries = 3000)
    void anyTextIsReadOrRefusedWithItsPlace(@ForAll("fragments") String text) {
        List<Function<Value, Object>> accessors = List.of(
                Value::number,
                Value::integer,
                Value::fraction,
                Value::duration,
                Value::instant,
                value -> value.quantity("cpu"),
                value -> value.quantity("memory"));
        for (Function<Value, Object> accessor : accessors) {
            Throwable thrown =
                    catchThrowable(() -> assertThat(accessor.apply(value(text))).isNotNull());
            if (thrown != null) {
                assertThat(thrown).isInstanceOf(FieldException.class).hasMessageContaining("x is ");
            }
        }
    }

    @Provide
    Arbitrary<String> fragments() {
        return Arbitraries.of("0 1 12 234 2025 99999999999 . , - + : / e E9999 T Z P h m Gi % ' Mar \u00a0".split(" "))
                .list()
                .ofMaxSize(8)
                .map(parts -> String.join("", parts));
    }

    private static Value value(String text) {
        return Value.ofOption("x", text);
    }
}
