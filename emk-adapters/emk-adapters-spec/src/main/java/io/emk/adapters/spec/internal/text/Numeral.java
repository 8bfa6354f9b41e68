package io.emk.adapters.spec.internal.text;

import io.emk.adapters.spec.internal.text.Conventions.Answer;
import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A number as Java spells it, with its unit and currency, if any: {@code 1.234,5 ms} gives 1234.5 and ms. */
public record Numeral(String digits, String unit, String currency) {
    private static final int MAX_LENGTH = 400;
    private static final Pattern PARTS = Pattern.compile("([+-]?)(?:(" + Currencies.PATTERN
            + ") ?)?([.,]?\\d(?:[\\d.,' ]*[\\d.])?)([eE][+-]?\\d{1,4})? ?([\\p{L}%\\p{Sc}][\\p{L}/\\p{Sc}]*)?");
    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}([.,' ])(?:\\d{3}\\1|\\d{2},)*\\d{3}");
    private static final Pattern EITHER_WAY = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

    /** Returns null if the text is no number, and throws {@link Unreadable} if it could be two. */
    static @Nullable Numeral parse(String text, Conventions conventions) {
        Numeral plain = parsePlain(text, conventions);
        if (plain != null) {
            return plain;
        }
        Matcher parts = match(text);
        if (parts == null) {
            return null;
        }
        String body = parts.group(3);
        int mark = EITHER_WAY.matcher(body).matches() ? resolve(body, conventions) : decimalMarkIndex(body);
        String whole = mark < 0 ? body : body.substring(0, mark);
        String fraction = mark < 0 ? "" : body.substring(mark + 1);
        if (!isDigits(fraction) || !(isDigits(whole) || GROUPED.matcher(whole).matches())) {
            return null;
        }
        String digits = whole.replaceAll("\\D", "") + (fraction.isEmpty() ? "" : "." + fraction);
        return of(parts.group(1) + digits + orEmpty(parts.group(4)), orEmpty(parts.group(5)), orEmpty(parts.group(2)));
    }

    /** Returns the decimal mark that the text proves its file to use, or zero. */
    public static char provenDecimalMark(String text) {
        Matcher parts = text.indexOf('.') < 0 && text.indexOf(',') < 0 ? null : match(text);
        if (parts == null || EITHER_WAY.matcher(parts.group(3)).matches() || parse(text, Conventions.PLAIN) == null) {
            return 0;
        }
        String body = parts.group(3);
        int mark = decimalMarkIndex(body);
        if (mark >= 0) {
            return body.charAt(mark);
        }
        return body.indexOf('.') >= 0 ? ',' : '.';
    }

    public static boolean looksNumeric(String text) {
        return parsePlain(text, Conventions.PLAIN) != null || match(text) != null;
    }

    // Nearly every value is digits, perhaps a point, and ASCII letters; this path needs no regular expression.
    private static @Nullable Numeral parsePlain(String text, Conventions conventions) {
        int point = skipDigits(text, 0);
        int end = point < text.length() && text.charAt(point) == '.' ? skipDigits(text, point + 1) : point;
        if (point == 0 || text.length() > MAX_LENGTH) {
            return null;
        }
        for (int i = end; i < text.length(); i++) {
            int lowerCase = text.charAt(i) | 0x20;
            if (lowerCase < 'a' || lowerCase > 'z') {
                return null;
            }
        }
        boolean couldBeGrouped = end - point == 4 && point <= 3 && text.charAt(0) != '0';
        if (couldBeGrouped && conventions.isDecimalMark('.') != Answer.YES) {
            return null;
        }
        return of(text.substring(0, end), text.substring(end), "");
    }

    private static Numeral of(String digits, String after, String before) {
        String currency = before.isEmpty() ? Currencies.code(after) : "";
        return currency.isEmpty()
                ? new Numeral(digits, after, Currencies.code(before))
                : new Numeral(digits, "", currency);
    }

    private static @Nullable Matcher match(String text) {
        if (text.length() > MAX_LENGTH) {
            return null;
        }
        // NFKC turns full-width digits and no-break spaces into plain ones, but would also make 10² a hundred and two.
        if (text.chars().anyMatch(c -> Character.getType(c) == Character.OTHER_NUMBER)) {
            return null;
        }
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC)
                .replace('−', '-')
                .replace('’', '\'');
        Matcher parts = PARTS.matcher(plain);
        return parts.matches() ? parts : null;
    }

    // The last point or comma is the decimal mark, unless it also stands earlier and so groups thousands.
    private static int decimalMarkIndex(String body) {
        int last = Math.max(body.lastIndexOf('.'), body.lastIndexOf(','));
        return last >= 0 && body.indexOf(body.charAt(last)) == last ? last : -1;
    }

    private static int resolve(String body, Conventions conventions) {
        int index = body.length() - 4;
        return switch (conventions.isDecimalMark(body.charAt(index))) {
            case YES -> index;
            case NO -> -1;
            case UNKNOWN ->
                throw new Unreadable("that could be thousands or a decimal fraction. Write %s or %s0"
                        .formatted(body.replaceAll("\\D", ""), body.replace(',', '.')));
        };
    }

    private static int skipDigits(String text, int from) {
        int end = from;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end;
    }

    private static boolean isDigits(String text) {
        return skipDigits(text, 0) == text.length();
    }

    private static String orEmpty(@Nullable String group) {
        return group == null ? "" : group;
    }
}
