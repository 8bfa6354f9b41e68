package io.emk.model.types.host;

import static io.emk.model.types.host.WeeklyWindows.DAY;
import static io.emk.model.types.host.WeeklyWindows.WEEK;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The hours of the week in which an owner lends a machine, by the owner's wall clock. Immutable.
 *
 * <p>A window opens or closes at the first instant at which the clock reads its time or later. So a night is an hour
 * shorter or longer when the clocks change, and a window that has closed stays closed while an hour repeats.
 */
public final class LendingHours {
    /** Every hour of the week. */
    public static final LendingHours ALWAYS = parse("always", ZoneOffset.UTC);

    private final String text;
    private final ZoneId zone;
    private final BitSet minutes;

    private LendingHours(String text, ZoneId zone) {
        this.text = text.strip();
        this.zone = zone;
        this.minutes = WeeklyWindows.parse(text);
    }

    /**
     * Parses windows separated by semicolons, such as {@code Mon-Fri 19:00-07:00; Sat,Sun}, or {@code always}. A window
     * has days, a range of times, or both. One that ends before it starts runs into the next day. Windows that touch or
     * overlap are joined.
     *
     * @throws IllegalArgumentException if the text is malformed or names no time
     */
    public static LendingHours parse(String text, ZoneId zone) {
        return new LendingHours(text, zone);
    }

    /**
     * Parses hours with the name of their time zone, such as {@code Europe/Kyiv}. Only hours that never end can do
     * without one.
     *
     * @throws IllegalArgumentException if the text is malformed, or the zone is unknown or missing
     */
    public static LendingHours parse(String text, @Nullable String zone) {
        if (zone == null || zone.isBlank()) {
            if (parse(text, ZoneOffset.UTC).isAlways()) {
                return ALWAYS;
            }
            throw new IllegalArgumentException(
                    "The lending hours '%s' have no time zone. Give the owner's, such as Europe/Kyiv.".formatted(text));
        }
        try {
            return parse(text, ZoneId.of(zone.strip()));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "The time zone '%s' is unknown. Use a name such as Europe/Kyiv or UTC.".formatted(zone), e);
        }
    }

    /** Returns whether the hours never end. */
    public boolean isAlways() {
        return minutes.cardinality() == WEEK;
    }

    /** Returns whether the machine is lent at an instant. A window includes its start and not its end. */
    public boolean includes(Instant instant) {
        return minutes.get(minuteOfWeek(latestReading(instant)));
    }

    /** Returns the first instant from {@code instant} on at which the machine is not lent, if there is one. */
    public Optional<Instant> nextEnd(Instant instant) {
        if (isAlways()) {
            return Optional.empty();
        }
        Instant end = instant;
        // A second turn is needed only when the clocks jump over the whole pause between two windows.
        while (includes(end)) {
            LocalDateTime reading = latestReading(end).truncatedTo(ChronoUnit.MINUTES);
            int minute = minuteOfWeek(reading);
            int pause = minutes.nextClearBit(minute);
            end = firstInstantOf(reading.plusMinutes((pause < WEEK ? pause : WEEK + minutes.nextClearBit(0)) - minute));
        }
        return Optional.of(end);
    }

    /** Returns the windows as they were written. */
    public String text() {
        return text;
    }

    /** Returns the time zone of the owner's clock. */
    public ZoneId zone() {
        return zone;
    }

    // The latest time that the clock has shown so far, which stands still while an hour repeats.
    private LocalDateTime latestReading(Instant instant) {
        LocalDateTime reading = LocalDateTime.ofInstant(instant, zone);
        ZoneOffsetTransition change = zone.getRules().getTransition(reading);
        boolean repeated = change != null && !instant.isBefore(change.getInstant());
        return repeated ? change.getDateTimeBefore().minusNanos(1) : reading;
    }

    private Instant firstInstantOf(LocalDateTime reading) {
        ZoneOffsetTransition change = zone.getRules().getTransition(reading);
        return change != null && change.isGap()
                ? change.getInstant()
                : reading.atZone(zone).toInstant();
    }

    private static int minuteOfWeek(LocalDateTime reading) {
        return (reading.getDayOfWeek().getValue() - 1) * DAY + reading.getHour() * 60 + reading.getMinute();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LendingHours that && minutes.equals(that.minutes) && zone.equals(that.zone);
    }

    @Override
    public int hashCode() {
        return 31 * minutes.hashCode() + zone.hashCode();
    }

    @Override
    public String toString() {
        return isAlways() ? "always" : "%s (%s)".formatted(text, zone);
    }
}
