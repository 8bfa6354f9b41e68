package io.emk.adapters.spec.internal.text;

import io.emk.adapters.spec.internal.text.Conventions.Answer;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Picks the JDK's format for the usual spellings of a date and time. One with no offset is in UTC. */
public final class Dates {
    private static final Pattern PARTS =
            Pattern.compile("(?i)(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?(?<date>[-/., \\w]{8,20}?)"
                    + "(?:(?:T|,? +(?:at )?)(?<time>\\d\\d?:[\\d:.,]+)[ \\u202f]?(?<half>[AP]M)?"
                    + " ?(?:Z|UTC|GMT)?(?<offset>[+-]\\d\\d?(?::?\\d\\d)?)?(?: UTC|\\[[\\w/+-]+])?)?");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)([-/.])(\\d\\d?)[-/.]\\d{4}");
    private static final Pattern SEPARATORS = Pattern.compile("[-/., ]+");
    private static final DateTimeFormatter MONTH_FIRST = format("[uuuu M d][M d uuuu][MMMM d uuuu][MMM d uuuu]");
    private static final DateTimeFormatter DAY_FIRST = format("[d M uuuu][d MMMM uuuu][d MMM uuuu]");
    private static final Pattern EPOCH = Pattern.compile("\\d{9,19}(\\.\\d{1,9})?");
    private static final String EXAMPLE = "Write it like 2025-03-31T14:00:00Z";

    private Dates() {}

    static Instant parse(String text, Conventions conventions) {
        if (EPOCH.matcher(text).matches()) {
            return sinceEpoch(new BigDecimal(text));
        }
        Matcher parts = PARTS.matcher(text);
        try {
            if (parts.matches()) {
                String offset = Objects.requireNonNullElse(parts.group("offset"), "Z");
                return date(parts.group("date"), conventions)
                        .atTime(time(parts.group("time"), parts.group("half")))
                        .toInstant(ZoneOffset.of(offset.replaceFirst("^(.)(\\d:)", "$10$2")));
            }
        } catch (DateTimeException e) {
            throw new Unreadable("there is no such date, with a four-digit year, or no such time. " + EXAMPLE);
        }
        throw new Unreadable(
                Numeral.looksNumeric(text)
                        ? "that is too small for Unix time, and may be a spreadsheet's day number. " + EXAMPLE
                        : "that is no date with a four-digit year and, if it has a zone, a numeric offset. " + EXAMPLE);
    }

    /** Returns whether the text proves that its file puts the day before the month. */
    public static Answer provenDayFirst(String text) {
        Matcher date = YEAR_LAST.matcher(text);
        return date.lookingAt()
                ? Answer.from(Integer.parseInt(date.group(1)) > 12, Integer.parseInt(date.group(3)) > 12)
                : Answer.UNKNOWN;
    }

    private static LocalDate date(String text, Conventions conventions) {
        String words = SEPARATORS.matcher(text).replaceAll(" ").replaceFirst("(?i)\\bSept\\b", "Sep");
        Matcher numbers = YEAR_LAST.matcher(text);
        if (!numbers.matches()) {
            return LocalDate.parse(words, words.matches("\\d\\d? .*") ? DAY_FIRST : MONTH_FIRST);
        }
        Answer dayFirst = provenDayFirst(text) == Answer.UNKNOWN ? conventions.isDayFirst() : provenDayFirst(text);
        boolean alike = Integer.parseInt(numbers.group(1)) == Integer.parseInt(numbers.group(3));
        // Whoever separates with points puts the day first.
        if (dayFirst == Answer.UNKNOWN && !alike && !numbers.group(2).equals(".")) {
            throw new Unreadable("either the day or the month could be first. " + EXAMPLE);
        }
        return LocalDate.parse(words, dayFirst == Answer.NO ? MONTH_FIRST : DAY_FIRST);
    }

    private static LocalTime time(@Nullable String text, @Nullable String half) {
        if (text == null) {
            return LocalTime.MIDNIGHT;
        }
        LocalTime time = LocalTime.parse((text.charAt(1) == ':' ? "0" : "") + text.replace(',', '.'));
        return half == null || time.getHour() > 12
                ? time
                : time.withHour(time.getHour() % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0));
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

    private static DateTimeFormatter format(String pattern) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }
}
