package io.emk.adapters.files.internal;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads 50ms, 1.5 hours, 1h30m, 01:30:00 and PT90M. */
final class Durations {
    private static final Pattern PART = Pattern.compile("\\G(\\d{1,18}(?:\\.\\d{1,9})?) ?(\\p{L}+) ?");
    private static final Pattern CLOCK = Pattern.compile("(\\d{1,9}):([0-5]\\d):([0-5]\\d(?:\\.\\d{1,9})?)");
    private static final BigDecimal LONGEST = BigDecimal.valueOf(Long.MAX_VALUE);

    private Durations() {}

    static Duration parse(String text, @Nullable ChronoUnit bareUnit, Conventions conventions) {
        Numeral numeral = Numeral.parse(text, conventions);
        if (numeral == null) {
            return parseCompound(text);
        }
        if (!numeral.unit().isEmpty()) {
            return of(numeral.digits(), unit(numeral.unit()));
        }
        if (bareUnit == null && Double.parseDouble(numeral.digits()) != 0) {
            throw new Unreadable("that has no unit. Write it like 30s, 5m or 24h");
        }
        return of(numeral.digits(), bareUnit == null ? ChronoUnit.SECONDS : bareUnit);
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

    private static Duration parseCompound(String text) {
        Matcher clock = CLOCK.matcher(text);
        if (clock.matches()) {
            return of(clock.group(1), ChronoUnit.HOURS)
                    .plus(of(clock.group(2), ChronoUnit.MINUTES))
                    .plus(of(clock.group(3), ChronoUnit.SECONDS));
        }
        Duration sum = Duration.ZERO;
        for (Matcher part = PART.matcher(text); part.find(); ) {
            sum = sum.plus(of(part.group(1), unit(part.group(2))));
            if (part.end() == text.length()) {
                return sum;
            }
        }
        try {
            Duration iso = Duration.parse(text);
            return of(iso.getSeconds() + "", ChronoUnit.SECONDS).plusNanos(iso.getNano());
        } catch (DateTimeParseException e) {
            throw new Unreadable("that is no duration. Write it like 50ms, 30s or 1h30m");
        }
    }

    private static Duration of(String digits, ChronoUnit unit) {
        BigDecimal nanos = new BigDecimal(digits)
                .multiply(BigDecimal.valueOf(unit.getDuration().toNanos()));
        if (nanos.signum() < 0) {
            throw new Unreadable("a duration cannot be negative. Use zero or more");
        }
        if (nanos.compareTo(LONGEST) > 0) {
            throw new Unreadable("that is more than 292 years. Check the unit");
        }
        return Duration.ofNanos(nanos.setScale(0, RoundingMode.HALF_UP).longValue());
    }
}
