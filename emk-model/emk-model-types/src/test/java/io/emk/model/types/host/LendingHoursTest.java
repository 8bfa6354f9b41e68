package io.emk.model.types.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LendingHoursTest {
    private static final String BERLIN = "Europe/Berlin";

    // 2026-01-05 is a Monday. Berlin's clocks go forward on 29 March at 02:00 and back on 25 October at 03:00.
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            before midnight         | Mon-Fri 19:00-07:00          | 2026-01-05T23:30+01:00 | 2026-01-06T07:00+01:00
            after midnight          | Mon-Fri 19:00-07:00          | 2026-01-10T00:30+01:00 | 2026-01-10T07:00+01:00
            the start is included   | Mon-Fri 19:00-07:00          | 2026-01-05T19:00+01:00 | 2026-01-06T07:00+01:00
            the end is not          | Mon-Fri 19:00-07:00          | 2026-01-06T07:00+01:00 | 2026-01-06T07:00+01:00
            no window began Sunday  | Mon-Fri 19:00-07:00          | 2026-01-05T03:00+01:00 | 2026-01-05T03:00+01:00
            windows join            | Mon-Fri 19:00-07:00; Sat,Sun | 2026-01-09T20:00+01:00 | 2026-01-12T00:00+01:00
            over the end of a week  | Sun 22:00-06:00              | 2026-01-11T23:00+01:00 | 2026-01-12T06:00+01:00
            days wrap               | Fri-Mon                      | 2026-01-09T00:00+01:00 | 2026-01-13T00:00+01:00
            a short night           | 22:00-06:00                  | 2026-03-28T22:00+01:00 | 2026-03-29T06:00+02:00
            a long night            | 22:00-06:00                  | 2026-10-24T22:00+02:00 | 2026-10-25T06:00+01:00
            an end that is skipped  | 22:00-02:30                  | 2026-03-28T23:00+01:00 | 2026-03-29T03:00+02:00
            a pause that is skipped | 03:00-02:00                  | 2026-03-28T23:00+01:00 | 2026-03-30T02:00+02:00
            an end that comes twice | 22:00-02:30                  | 2026-10-24T23:00+02:00 | 2026-10-25T02:30+02:00
            closed stays closed     | 22:00-02:30                  | 2026-10-25T02:10+01:00 | 2026-10-25T02:10+01:00
            open stays open         | 02:30-05:00                  | 2026-10-25T02:10+01:00 | 2026-10-25T05:00+01:00
            """)
    void endsByTheOwnersClock(String name, String hours, OffsetDateTime from, OffsetDateTime end) {
        LendingHours parsed = LendingHours.parse(hours, BERLIN);

        assertThat(parsed.nextEnd(from.toInstant())).contains(end.toInstant());
        assertThat(parsed.includes(from.toInstant())).isEqualTo(!from.equals(end));
    }

    @Property(seed = "9", tries = 100)
    void theEndIsTheFirstMinuteThatIsNotLent(
            @ForAll @IntRange(max = 47) int start,
            @ForAll @IntRange(min = 1, max = 47) int length,
            @ForAll @IntRange(max = 2000) int minute,
            @ForAll boolean spring) {
        int end = (start + length) % 48;
        LendingHours hours = LendingHours.parse(
                "%d:%02d-%d:%02d".formatted(start / 2, start % 2 * 30, end / 2, end % 2 * 30), BERLIN);
        Instant from = Instant.parse(spring ? "2026-03-28T00:00:00Z" : "2026-10-24T00:00:00Z")
                .plus(Duration.ofMinutes(minute));
        Instant walked = from;
        while (hours.includes(walked)) {
            walked = walked.plusSeconds(60);
        }

        assertThat(hours.nextEnd(from)).contains(walked);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"monday-FRIDAY 19:00-7:00;", " Mon - Fri  19:00 \u2013 07:00", "Mon,Tues, Wed-Fri 19:00-07:00"})
    void spellingsAgree(String text) {
        assertThat(LendingHours.parse(text, BERLIN)).isEqualTo(LendingHours.parse("Mon-Fri 19:00-07:00", BERLIN));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Mon 9-5                      | one range of 24-hour times
            Mon 7:00pm-7:00am            | one range of 24-hour times
            Mon 01:00-02:00, 03:00-04:00 | one range of 24-hour times
            Mo 19:00-07:00               | 'Mo' is no day
            19:00-25:00                  | 25:00 is no time
            08:00-08:00                  | no time or the whole day
            24:00-08:00                  | starts at 24:00
            ;                            | name no time
            """)
    void refusesWhatItCouldMisread(String text, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LendingHours.parse(text, BERLIN))
                .withMessageContainingAll(text, cause, "Write them like");
    }

    @Property(seed = "9", tries = 2000)
    void anyTextIsParsedOrRefusedWithAWayOut(
            @ForAll @StringLength(max = 14) @Chars({'0', '2', ':', '-', ';', ',', ' ', 'S', 'a', 't'}) String text) {
        try {
            assertThat(LendingHours.parse(text, BERLIN).text()).isEqualTo(text.strip());
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageContaining("Write them like");
        }
    }

    @Test
    void onlyEndlessHoursDoWithoutAZone() {
        assertThat(LendingHours.parse("Mon-Sun", "").nextEnd(Instant.EPOCH)).isEmpty();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LendingHours.parse("Sat", ""))
                .withMessageContaining("no time zone");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LendingHours.parse("Sat", "Berlin"))
                .withMessageContaining("'Berlin' is unknown");
    }
}
