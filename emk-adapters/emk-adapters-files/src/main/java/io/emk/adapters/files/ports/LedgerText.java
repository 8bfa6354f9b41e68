package io.emk.adapters.files.ports;

import static java.util.stream.Collectors.joining;

import io.emk.adapters.files.Input;
import io.emk.model.types.port.PortClaim;
import io.emk.model.types.port.PortLedger;
import io.emk.model.types.port.PortService;
import io.emk.model.types.port.ServiceId;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The contents of a ledger file, in format 1. The closing count is what gives away a file that has lost lines. */
record LedgerText(long revision, SortedMap<String, PortLedger> ledgers) {
    private static final String SIGNATURE = "emk-port-ledger";
    private static final int FORMAT = 1;
    private static final List<String> COLUMNS =
            List.of("group", "port", "order", "state", "namespace", "name", "type", "uid", "spare", "targets", "since");
    private static final String NONE = "-";
    private static final int LONGEST_LINE = 4096;
    private static final Pattern BLANKS = Pattern.compile("\\h+");
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    static LedgerText parse(Input input) {
        Lines lines = new Lines(input);
        try {
            return parse(lines);
        } catch (IllegalArgumentException e) {
            throw input.error(lines.number, String.valueOf(e.getMessage()));
        }
    }

    private static LedgerText parse(Lines lines) {
        long format = setting(lines.next(), SIGNATURE);
        if (format != FORMAT) {
            throw new IllegalArgumentException("The format is %d, and this EMK reads %d. Use the release that wrote it."
                    .formatted(format, FORMAT));
        }
        long revision = setting(lines.next(), "revision");
        SortedMap<String, PortLedger.Builder> builders = new TreeMap<>();
        long count = 0;
        List<String> words = lines.next();
        for (; words.size() > 2; words = lines.next(), count++) {
            PortClaim claim = claim(words);
            builders.computeIfAbsent(words.get(0), PortLedger::builder).add(claim);
        }
        long stated = setting(words, "end");
        if (stated != count) {
            throw new IllegalArgumentException(
                    "The file closes with %d claims but holds %d. Put back the lost lines, or correct the count."
                            .formatted(stated, count));
        }
        if (!lines.next().isEmpty()) {
            throw new IllegalArgumentException("This line follows the 'end' line. Move it above, or remove it.");
        }
        SortedMap<String, PortLedger> ledgers = new TreeMap<>();
        builders.forEach((group, builder) ->
                ledgers.put(group, builder.version(Long.toString(revision)).build()));
        return new LedgerText(revision, ledgers);
    }

    private static long setting(List<String> words, String key) {
        if (words.size() != 2 || !words.get(0).equalsIgnoreCase(key)) {
            String found = words.isEmpty() ? "The file ends" : "The line starts with '%s'".formatted(words.get(0));
            throw new IllegalArgumentException(
                    "%s where '%s' and a number belong. Mend the ledger file, or restore it from a copy."
                            .formatted(found, key));
        }
        return number(key, words.get(1), 18);
    }

    private static PortClaim claim(List<String> words) {
        if (words.size() != COLUMNS.size()) {
            throw new IllegalArgumentException("The claim has %d fields. Give these %d, with '-' for none: %s."
                    .formatted(words.size(), COLUMNS.size(), String.join(" ", COLUMNS)));
        }
        PortClaim.Builder claim = PortClaim.builder(port(words.get(1)), new ServiceId(words.get(4), words.get(5)))
                .order(number("order", words.get(2), 18))
                .state(PortClaim.State.parse(words.get(3)))
                .type(PortService.Type.parse(words.get(6)))
                .since(instant(words.get(10)));
        if (!words.get(7).equals(NONE)) {
            claim.uid(words.get(7));
        }
        if (!words.get(8).equals(NONE)) {
            claim.spare(port(words.get(8)));
        }
        if (!words.get(9).equals(NONE)) {
            claim.targets(Arrays.stream(words.get(9).split(",", -1))
                    .map(LedgerText::port)
                    .toList());
        }
        return claim.build();
    }

    private static int port(String text) {
        return (int) number("port", text, 5);
    }

    private static long number(String subject, String text, int mostDigits) {
        if (text.length() > mostDigits || !DIGITS.matcher(text).matches()) {
            throw new IllegalArgumentException(
                    "The %s is '%s'. Use a whole number of up to %d digits.".formatted(subject, text, mostDigits));
        }
        return Long.parseLong(text);
    }

    private static Instant instant(String text) {
        try {
            return Instant.parse(text);
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(
                    "The time is '%s'. Write it like 2025-04-01T09:00:00Z.".formatted(text), e);
        }
    }

    String format() {
        List<String> claims = new ArrayList<>();
        ledgers.forEach((group, ledger) -> ledger.claims().forEach(claim -> claims.add(line(group, claim))));
        return SIGNATURE + " " + FORMAT + "\nrevision " + revision + "\n# " + String.join(" ", COLUMNS) + "\n"
                + String.join("", claims) + "end " + claims.size() + "\n";
    }

    private static String line(String group, PortClaim claim) {
        String targets = claim.targets().stream().map(String::valueOf).collect(joining(","));
        List<Object> fields = List.of(
                group,
                claim.port(),
                claim.order(),
                claim.state(),
                claim.service().namespace(),
                claim.service().name(),
                claim.type(),
                claim.uid().orElse(NONE),
                claim.isParked() ? claim.spare() : NONE,
                targets.isEmpty() ? NONE : targets,
                claim.since());
        return fields.stream().map(String::valueOf).collect(joining(" ", "", "\n"));
    }

    /** The lines that are neither empty nor comments, as words. */
    private static final class Lines {
        private final Iterator<String> lines;
        private long number;

        Lines(Input input) {
            lines = input.text().lines().iterator();
        }

        /** Returns no words at the end of the file. */
        List<String> next() {
            while (lines.hasNext()) {
                String line = lines.next();
                number++;
                if (line.length() > LONGEST_LINE) {
                    throw new IllegalArgumentException(
                            "The line has %d characters, and the limit is %d. Check that this is a ledger file."
                                    .formatted(line.length(), LONGEST_LINE));
                }
                List<String> words = BLANKS.splitAsStream(line)
                        .filter(word -> !word.isEmpty())
                        .toList();
                if (!words.isEmpty() && !words.get(0).startsWith("#")) {
                    return words;
                }
            }
            return List.of();
        }
    }
}
