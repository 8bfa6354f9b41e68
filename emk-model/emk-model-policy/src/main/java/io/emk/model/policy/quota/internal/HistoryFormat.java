package io.emk.model.policy.quota.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.emk.model.policy.quota.internal.History.Hold;
import io.emk.model.policy.quota.internal.History.Past;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The text form of {@link History}. Fields are separated by one space, names are URL-encoded, and times are epoch
 * milliseconds or {@code -}.
 *
 * <pre>
 * emk-quota-state 2
 * at INSTANT RESOURCE...
 * reserve AMOUNT...
 * evicted TIME...
 * KEY AVERAGE_SHARE BLOCKED_SINCE (USED SERVICE SHARE)... (HELD_RESOURCE LEVEL UNTIL)...
 * end ROWS
 * </pre>
 *
 * <p>Version 1 has no third or fourth line and no holds. Each resource has USED there too, followed by four numbers of a
 * forecast, which nothing reads any more.
 */
public final class HistoryFormat {
    private static final String NAME = "emk-quota-state";
    private static final String HEADER = NAME + " 2";
    private static final int ROW_FIELDS = 3;
    private static final int HOLD_FIELDS = 3;

    private final List<String> lines;
    private final boolean isVersion1;
    private int line;

    private HistoryFormat(List<String> lines) {
        this.lines = lines;
        isVersion1 = !lines.isEmpty() && lines.get(0).equals(NAME + " 1");
    }

    public static String format(History history) {
        StringBuilder text = new StringBuilder(HEADER).append("\nat ").append(history.at());
        history.resources().forEach(past -> text.append(' ').append(URLEncoder.encode(past.resource(), UTF_8)));
        text.append("\nreserve");
        history.resources().forEach(past -> text.append(' ').append(past.reserve()));
        text.append("\nevicted");
        history.evictions().forEach(time -> text.append(' ').append(time));
        Map<Integer, List<Hold>> holds = history.holds().stream().collect(Collectors.groupingBy(Hold::row));
        for (int row = 0; row < history.keys().length; row++) {
            text.append('\n').append(URLEncoder.encode(history.keys()[row], UTF_8));
            text.append(' ').append(history.averageShare()[row]).append(' ').append(time(history.blockedSince()[row]));
            for (Past past : history.resources()) {
                text.append(' ')
                        .append(past.used()[row])
                        .append(' ')
                        .append(past.service()[row])
                        .append(' ')
                        .append(past.share()[row]);
            }
            for (Hold hold : holds.getOrDefault(row, List.of())) {
                text.append(' ')
                        .append(URLEncoder.encode(hold.resource(), UTF_8))
                        .append(' ')
                        .append(hold.level())
                        .append(' ')
                        .append(time(hold.until()));
            }
        }
        return text.append("\nend ").append(history.keys().length).append('\n').toString();
    }

    private static String time(long millis) {
        return millis == Long.MAX_VALUE ? "-" : Long.toString(millis);
    }

    /** Throws {@link IllegalArgumentException}, naming the line, if the text is damaged or of a later version. */
    public static History parse(String text) {
        HistoryFormat reader = new HistoryFormat(text.stripTrailing().lines().toList());
        try {
            return reader.read();
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException damage) {
            throw new IllegalArgumentException(
                    "Line %d of the usage history: %s. Restore a copy, or remove it to start afresh."
                            .formatted(reader.line + 1, damage.getMessage()),
                    damage);
        }
    }

    private History read() {
        String header = lines.isEmpty() ? "" : lines.get(0);
        require(header.startsWith(NAME + " "), "it does not start with '" + NAME + "' and a version");
        require(isVersion1 || header.equals(HEADER), "'" + header + "' is a format that this release does not know");
        int firstRow = isVersion1 ? 2 : 4;
        int count = lines.size() - firstRow - 1;
        line = lines.size() - 1;
        require(count >= 0 && lines.get(line).equals("end " + count), "lines are missing or the end is cut off");

        List<String> head = valuesOf(1, "at");
        require(!head.isEmpty(), "a time is expected");
        Instant at = Instant.parse(head.get(0));
        require(at.toEpochMilli() >= 0, "the time is before 1970");
        List<String> names = head.stream()
                .skip(1)
                .map(name -> URLDecoder.decode(name, UTF_8))
                .toList();
        // Checked before any column is made, so that a short text cannot ask for much memory.
        for (line = firstRow; line < firstRow + count; line++) {
            require(
                    lines.get(line).length() >= fixedFields(names.size()),
                    fixedFields(names.size()) + " fields are expected");
        }
        List<String> reserves = isVersion1 ? Collections.nCopies(names.size(), "0") : valuesOf(2, "reserve");
        require(reserves.size() == names.size(), "an amount of each resource is expected");
        List<Past> resources = IntStream.range(0, names.size())
                .mapToObj(r -> new Past(
                        names.get(r), new long[count], new long[count], new long[count], amount(reserves.get(r))))
                .toList();
        List<Long> evictions = isVersion1
                ? List.of()
                : valuesOf(3, "evicted").stream().map(HistoryFormat::amount).toList();
        History history = new History(
                at, new String[count], new double[count], new long[count], resources, new ArrayList<>(), evictions);
        Set<String> keys = new HashSet<>();
        for (int row = 0; row < count; row++) {
            line = firstRow + row;
            readRow(history, row, lines.get(line).split(" ", -1));
            require(keys.add(history.keys()[row]), "'" + history.keys()[row] + "' is repeated");
        }
        return history;
    }

    private int fixedFields(int resources) {
        return ROW_FIELDS + resources * (isVersion1 ? 5 : 3);
    }

    private void readRow(History history, int row, String[] fields) {
        int fixed = fixedFields(history.resources().size());
        int further = fields.length - fixed;
        require(
                further == 0 || (further > 0 && !isVersion1 && further % HOLD_FIELDS == 0),
                fixed + " fields are expected, not " + fields.length);
        history.keys()[row] = URLDecoder.decode(fields[0], UTF_8);
        double share = Double.parseDouble(fields[1]);
        require(share >= 0 && share <= 1, "'" + fields[1] + "' is out of range");
        history.averageShare()[row] = share;
        history.blockedSince()[row] = time(fields[2]);
        for (int r = 0; r < history.resources().size(); r++) {
            Past past = history.resources().get(r);
            int first = fixedFields(r);
            past.used()[row] = amount(fields[first]);
            past.service()[row] = isVersion1 ? 0 : amount(fields[first + 1]);
            past.share()[row] = isVersion1 ? 0 : amount(fields[first + 2]);
        }
        for (int first = fixed; first < fields.length; first += HOLD_FIELDS) {
            history.holds()
                    .add(new Hold(
                            row,
                            URLDecoder.decode(fields[first], UTF_8),
                            amount(fields[first + 1]),
                            time(fields[first + 2])));
        }
    }

    private List<String> valuesOf(int index, String label) {
        line = index;
        List<String> fields = List.of(lines.get(index).split(" ", -1));
        require(fields.get(0).equals(label), "'" + label + "' is expected");
        return fields.subList(1, fields.size());
    }

    private static long time(String field) {
        return field.equals("-") ? Long.MAX_VALUE : amount(field);
    }

    private static long amount(String field) {
        long amount = Long.parseLong(field);
        require(amount >= 0, "'" + field + "' is negative");
        return amount;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
