package io.emk.model.policy.quota;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/**
 * The text form of {@link QuotaState}. Fields are separated by one space, and names are URL-encoded.
 *
 * <pre>
 * emk-quota-state 1
 * at INSTANT RESOURCE...
 * ID AVERAGE_SHARE BLOCKED_SINCE_MILLIS_OR_- (USED DEMAND RECENT_GROWTH USUAL_GROWTH LARGEST_RISE)...
 * end TENANTS
 * </pre>
 */
final class QuotaStateFormat {
    private static final String NAME = "emk-quota-state";
    private static final String HEADER = NAME + " 1";
    private static final int HEAD_LINES = 2;
    private static final int TENANT_FIELDS = 3;
    private static final int RESOURCE_FIELDS = 2 + BurstHistory.TRENDS;
    // Far above any sum of rises, and far enough below the largest float that adding to it stays finite.
    private static final double LARGEST_TREND = 1e30;

    private final List<String> lines;
    private int line;

    private QuotaStateFormat(List<String> lines) {
        this.lines = lines;
    }

    static String format(QuotaState state) {
        StringBuilder text = new StringBuilder(HEADER).append("\nat ").append(state.at);
        for (BurstHistory history : state.bursts) {
            text.append(' ').append(URLEncoder.encode(history.resource, UTF_8));
        }
        for (int i = 0; i < state.ids.length; i++) {
            long since = state.blockedSince[i];
            text.append('\n').append(URLEncoder.encode(state.ids[i], UTF_8));
            text.append(' ').append(state.averageShare[i]);
            text.append(' ').append(since == QuotaState.NOT_BLOCKED ? "-" : Long.toString(since));
            for (BurstHistory history : state.bursts) {
                text.append(' ').append(history.used[i]).append(' ').append(history.demand[i]);
                for (int which = 0; which < BurstHistory.TRENDS; which++) {
                    float trend = history.trend(i, which);
                    text.append(' ').append(trend == 0 ? "0" : Float.toString(trend));
                }
            }
        }
        return text.append("\nend ").append(state.ids.length).append('\n').toString();
    }

    static QuotaState parse(String text) {
        QuotaStateFormat reader =
                new QuotaStateFormat(text.stripTrailing().lines().toList());
        try {
            return reader.read();
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException damage) {
            throw new IllegalArgumentException(
                    "Line %d of the usage history: %s. Restore a copy, or remove it to start afresh."
                            .formatted(reader.line + 1, damage.getMessage()),
                    damage);
        }
    }

    private QuotaState read() {
        String header = lines.isEmpty() ? "" : lines.get(0);
        require(header.startsWith(NAME + " "), "it does not start with '" + HEADER + "'");
        require(header.equals(HEADER), "'" + header + "' is a format that this release does not know");
        int count = lines.size() - HEAD_LINES - 1;
        line = lines.size() - 1;
        require(count >= 0 && lines.get(line).equals("end " + count), "lines are missing or the end is cut off");

        String[] head = fieldsOf(1);
        require(head.length >= 2 && head[0].equals("at"), "'at' and a time are expected");
        Instant at = Instant.parse(head[1]);
        require(at.toEpochMilli() >= 0, "the time is before 1970");
        int fields = TENANT_FIELDS + (head.length - 2) * RESOURCE_FIELDS;
        // Checked before any column is made, so that a short text cannot ask for much memory.
        for (line = HEAD_LINES; line < HEAD_LINES + count; line++) {
            require(lines.get(line).length() >= fields, fields + " fields are expected");
        }
        line = 1;
        BurstHistory[] bursts = new BurstHistory[head.length - 2];
        Arrays.setAll(
                bursts, r -> new BurstHistory(URLDecoder.decode(head[r + 2], UTF_8), new long[count], new long[count]));
        QuotaState state = new QuotaState(at, new String[count], new double[count], new long[count], bursts);
        for (int i = 0; i < count; i++) {
            String[] row = fieldsOf(HEAD_LINES + i);
            require(row.length == fields, fields + " fields are expected, not " + row.length);
            readTenant(state, i, row);
        }
        return state;
    }

    private static void readTenant(QuotaState state, int i, String[] row) {
        state.ids[i] = URLDecoder.decode(row[0], UTF_8);
        require(i == 0 || state.ids[i - 1].compareTo(state.ids[i]) < 0, "'" + row[0] + "' is repeated or out of order");
        state.averageShare[i] = number(row[1], 1);
        state.blockedSince[i] = row[2].equals("-") ? QuotaState.NOT_BLOCKED : amount(row[2]);
        int next = TENANT_FIELDS;
        for (BurstHistory history : state.bursts) {
            history.used[i] = amount(row[next++]);
            history.demand[i] = amount(row[next++]);
            for (int which = 0; which < BurstHistory.TRENDS; which++) {
                history.set(i, which, (float) number(row[next++], LARGEST_TREND));
            }
        }
    }

    private String[] fieldsOf(int index) {
        line = index;
        return lines.get(index).split(" ", -1);
    }

    private static long amount(String field) {
        long amount = Long.parseLong(field);
        require(amount >= 0, "'" + field + "' is negative");
        return amount;
    }

    private static double number(String field, double most) {
        double number = Double.parseDouble(field);
        require(number >= 0 && number <= most, "'" + field + "' is out of range");
        return number;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
