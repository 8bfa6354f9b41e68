package io.emk.adapters.files.internal;

import io.emk.adapters.files.internal.Conventions.Answer;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the usual spellings of a date and time. One with no offset is in UTC. */
final class Instants {
    private static final String TIME = "(?:(?:T|,? +(?:at )?)(?<hour>\\d\\d?):(?<minute>\\d\\d)"
            + "(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?[ \\u202f]?(?<half>[AP]M)?"
            + " ?(?:Z|UTC|GMT)?(?<offset>[+-]\\d\\d?(?::?\\d\\d)?)?(?: UTC|\\[[\\w/+-]+])?)?";
    private static final String WEEKDAY = "(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?";
    private static final Pattern YEAR_FIRST = date("(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)");
    private static final Pattern YEAR_LAST = date("(?<a>\\d\\d?)(?<mark>[-/.])(?<b>\\d\\d?)[-/.](?<year>\\d{4})");
    private static final Pattern DAY_THEN_NAME =
            date(WEEKDAY + "(?<day>\\d\\d?)\\.?[ -](?<month>[a-z]{3,9})\\.?[ -](?<year>\\d{4})");
    private static final Pattern NAME_THEN_DAY =
            date(WEEKDAY + "(?<month>[a-z]{3,9})\\.? (?<day>\\d\\d?),? (?<year>\\d{4})");
    private static final Pattern EPOCH = Pattern.compile("\\d{9,19}(\\.\\d{1,9})?");
    private static final String EXAMPLE = "Write it like 2025-03-31T14:00:00Z";

    private Instants() {}

    static Instant parse(String text, Conventions conventions) {
        try {
            for (Pattern pattern : new Pattern[] {YEAR_FIRST, DAY_THEN_NAME, NAME_THEN_DAY}) {
                Matcher parts = pattern.matcher(text);
                if (parts.matches()) {
                    return at(parts, month(parts.group("month")), number(parts, "day"));
                }
            }
            Matcher parts = YEAR_LAST.matcher(text);
            if (parts.matches()) {
                return isDayFirst(parts, conventions)
                        ? at(parts, number(parts, "b"), number(parts, "a"))
                        : at(parts, number(parts, "a"), number(parts, "b"));
            }
        } catch (DateTimeException e) {
            throw new Unreadable("there is no such date or time. " + EXAMPLE);
        }
        if (EPOCH.matcher(text).matches()) {
            return sinceEpoch(new BigDecimal(text));
        }
        throw new Unreadable(
                Numeral.looksNumeric(text)
                        ? "that is too small for Unix time, and may be a spreadsheet's day number. " + EXAMPLE
                        : "that is no date with a four-digit year and, if it has a zone, a numeric offset. " + EXAMPLE);
    }

    /** Returns whether the text proves that its file puts the day before the month. */
    static Answer provenDayFirst(String text) {
        Matcher parts = YEAR_LAST.matcher(text);
        return parts.matches() ? Answer.from(number(parts, "a") > 12, number(parts, "b") > 12) : Answer.UNKNOWN;
    }

    private static boolean isDayFirst(Matcher parts, Conventions conventions) {
        int a = number(parts, "a");
        int b = number(parts, "b");
        if (a > 12 || b > 12 || a == b) {
            return b <= 12;
        }
        Answer answer = conventions.isDayFirst();
        if (answer == Answer.UNKNOWN && !parts.group("mark").equals(".")) {
            throw new Unreadable("either the day or the month could be first. " + EXAMPLE);
        }
        return answer != Answer.NO;
    }

    private static Instant at(Matcher parts, int month, int day) {
        int hour = number(parts, "hour");
        String half = parts.group("half");
        if (half != null && hour <= 12) {
            hour = hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
        }
        String fraction = parts.group("fraction");
        int nanos = fraction == null ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9));
        String offset = parts.group("offset");
        return LocalDate.of(number(parts, "year"), month, day)
                .atTime(LocalTime.of(hour, number(parts, "minute"), number(parts, "second"), nanos))
                .toInstant(offset == null ? ZoneOffset.UTC : ZoneOffset.of(offset.replaceFirst("^(.)(\\d:)", "$10$2")));
    }

    // Seconds, milliseconds, microseconds and nanoseconds since 1970 do not overlap between 1973 and 5138.
    private static Instant sinceEpoch(BigDecimal count) {
        BigDecimal seconds = count;
        while (seconds.doubleValue() >= 1e11) {
            seconds = seconds.movePointLeft(3);
        }
        return Instant.ofEpochSecond(
                seconds.longValue(),
                seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
    }

    private static int month(String text) {
        if (Character.isDigit(text.charAt(0))) {
            return Integer.parseInt(text);
        }
        for (Month month : Month.values()) {
            if (month.name().startsWith(text.toUpperCase(Locale.ROOT))) {
                return month.getValue();
            }
        }
        throw new Unreadable("'%s' is no month in English. %s".formatted(text, EXAMPLE));
    }

    private static int number(Matcher parts, String group) {
        String digits = parts.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    private static Pattern date(String date) {
        return Pattern.compile(date + TIME, Pattern.CASE_INSENSITIVE);
    }
}
