package io.emk.adapters.spec.internal.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads lengths of time: 50ms, 1.5 hours, 1h30m, 01:30:00 and PT90M. */
public final class Spans {
    /** The spellings that a resource's field takes, for its {@code @Pattern}. */
    public static final String PATTERN =
            "^(([0-9]+([.,][0-9]+)? ?(ns|us|ms|s|m|h|d|w|(millisecond|sec|second|min|minute|hr|hour|day|week)s?) ?){1,5}|[0-9]+:[0-9]{2}:[0-9]{2}([.][0-9]+)?|P[0-9DTHMS.]+)$";

    private static final Pattern CLOCK = Pattern.compile("(\\d{1,9}):([0-5]\\d):([0-5]\\d(?:\\.\\d{1,9})?)");
    private static final Pattern BETWEEN_PARTS = Pattern.compile("(?<=\\p{L}) ?(?=\\d)");
    private static final String NO_DURATION = "that is no duration. Write it like 50ms, 30s or 1h30m";

    private Spans() {}

    static Duration parse(String text, @Nullable ChronoUnit bareUnit, Conventions conventions) {
        try {
            Numeral whole = Numeral.parse(text, conventions);
            if (whole != null) {
                return Duration.ofNanos(nanos(whole, bareUnit));
            }
            String iso = CLOCK.matcher(text).replaceFirst("PT$1H$2M$3S");
            if (iso.startsWith("P") && !iso.contains("-")) {
                return Duration.ofNanos(Duration.parse(iso).toNanos());
            }
            return Duration.ofNanos(BETWEEN_PARTS
                    .splitAsStream(text)
                    .mapToLong(part -> nanos(Numeral.parse(part, Conventions.PLAIN), null))
                    .reduce(0, Math::addExact));
        } catch (DateTimeException e) {
            throw new Unreadable(NO_DURATION);
        } catch (ArithmeticException e) {
            throw new Unreadable("that is more than 292 years. Check the unit");
        }
    }

    static ChronoUnit unit(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "ns" -> ChronoUnit.NANOS;
            case "us", "µs", "μs" -> ChronoUnit.MICROS;
            case "ms", "msec", "millis", "millisecond", "milliseconds" -> ChronoUnit.MILLIS;
            case "s", "sec", "secs", "second", "seconds" -> ChronoUnit.SECONDS;
            case "m", "min", "mins", "minute", "minutes" -> ChronoUnit.MINUTES;
            case "h", "hr", "hrs", "hour", "hours" -> ChronoUnit.HOURS;
            case "d", "day", "days" -> ChronoUnit.DAYS;
            case "w", "week", "weeks" -> ChronoUnit.WEEKS;
            default -> throw new Unreadable("'%s' is no unit of time. Use ms, s, m, h or d".formatted(name));
        };
    }

    private static long nanos(@Nullable Numeral part, @Nullable ChronoUnit bareUnit) {
        if (part == null) {
            throw new Unreadable(NO_DURATION);
        }
        BigDecimal count = new BigDecimal(part.digits());
        if (count.signum() < 0) {
            throw new Unreadable("a duration cannot be negative. Use zero or more");
        }
        ChronoUnit unit = part.unit().isEmpty() ? bareUnit : unit(part.unit());
        if (unit == null && count.signum() > 0) {
            throw new Unreadable("that has no unit. Write it like 30s, 5m or 24h");
        }
        return count.multiply(
                        BigDecimal.valueOf(unit == null ? 0 : unit.getDuration().toNanos()))
                .setScale(0, RoundingMode.HALF_UP)
                .longValueExact();
    }
}
