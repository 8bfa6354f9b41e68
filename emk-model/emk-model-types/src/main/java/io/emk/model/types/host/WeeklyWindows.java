package io.emk.model.types.host;

import java.time.DayOfWeek;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the text of {@link LendingHours} into the minutes of a week, counted from Monday 00:00. */
final class WeeklyWindows {
    static final int DAY = 24 * 60;
    static final int WEEK = 7 * DAY;

    private static final int MAX_LENGTH = 1000;
    private static final Pattern WINDOW = Pattern.compile("(\\D*)(?:(\\d{1,2}:\\d\\d)-(\\d{1,2}:\\d\\d))?");

    private final String text;
    private final BitSet minutes = new BitSet(WEEK);

    private WeeklyWindows(String text) {
        this.text = text;
    }

    static BitSet parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new WeeklyWindows(text.substring(0, 40) + "...").refusal("that is over 1,000 characters");
        }
        WeeklyWindows windows = new WeeklyWindows(text);
        // Word processors turn the hyphen of a range into an en dash.
        for (String window : text.replace('\u2013', '-').split(";", -1)) {
            if (!window.isBlank()) {
                windows.add(window.strip().replaceAll("\\s*-\\s*", "-"));
            }
        }
        if (windows.minutes.isEmpty()) {
            throw windows.refusal("they name no time");
        }
        return windows.minutes;
    }

    private void add(String window) {
        Matcher parts = WINDOW.matcher(window);
        if (!parts.matches()) {
            throw refusal("'%s' is not days followed by one range of 24-hour times".formatted(window));
        }
        boolean wholeDays = parts.group(2) == null;
        int start = wholeDays ? 0 : minuteOfDay(parts.group(2));
        int end = wholeDays ? DAY : minuteOfDay(parts.group(3));
        if (start == DAY) {
            throw refusal("'%s' starts at 24:00, which is 00:00 of the next day".formatted(window));
        }
        if (start == end) {
            throw refusal("'%s' could mean no time or the whole day".formatted(window));
        }
        int length = end > start ? end - start : end + DAY - start;
        for (DayOfWeek day : days(parts.group(1).strip())) {
            int from = (day.getValue() - 1) * DAY + start;
            minutes.set(from, Math.min(WEEK, from + length));
            minutes.set(0, Math.max(0, from + length - WEEK));
        }
    }

    private int minuteOfDay(String time) {
        int colon = time.indexOf(':');
        int hour = Integer.parseInt(time.substring(0, colon));
        int minute = Integer.parseInt(time.substring(colon + 1));
        if (minute > 59 || hour * 60 + minute > DAY) {
            throw refusal("%s is no time of day".formatted(time));
        }
        return hour * 60 + minute;
    }

    private Set<DayOfWeek> days(String list) {
        if (list.isEmpty() || list.equalsIgnoreCase("daily") || list.equalsIgnoreCase("always")) {
            return EnumSet.allOf(DayOfWeek.class);
        }
        Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
        for (String range : list.split(",", -1)) {
            int dash = range.indexOf('-');
            DayOfWeek last = day(range.substring(dash + 1));
            for (DayOfWeek day = dash < 0 ? last : day(range.substring(0, dash)); day != last; day = day.plus(1)) {
                days.add(day);
            }
            days.add(last);
        }
        return days;
    }

    private DayOfWeek day(String name) {
        String prefix = name.strip().toUpperCase(Locale.ROOT);
        for (DayOfWeek day : DayOfWeek.values()) {
            if (prefix.length() >= 3 && day.name().startsWith(prefix)) {
                return day;
            }
        }
        throw refusal("'%s' is no day of the week".formatted(name.strip()));
    }

    private IllegalArgumentException refusal(String why) {
        return new IllegalArgumentException(
                "The lending hours are '%s': %s. Write them like 'Mon-Fri 19:00-07:00; Sat,Sun' or 'always'."
                        .formatted(text, why));
    }
}
