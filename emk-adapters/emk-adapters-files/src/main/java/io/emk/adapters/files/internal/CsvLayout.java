package io.emk.adapters.files.internal;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifier;
import io.emk.adapters.files.Input;
import io.emk.adapters.spec.internal.text.Names;
import io.emk.adapters.spec.internal.text.Numeral;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the separator and the header of a table from its first lines. */
record CsvLayout(char separator, long headerLine, List<String> header, boolean hasTitle) {
    private static final String SEPARATORS = ",;\t|";
    private static final int SAMPLE = 60;
    private static final Pattern EXCEL_HINT = Pattern.compile("\"?sep=(.)\"?\\R");

    private record Line(long number, List<String> cells) {
        long filled() {
            return cells.stream().filter(cell -> !cell.isEmpty()).count();
        }

        boolean isComment() {
            return cells.get(0).startsWith("# ") || cells.get(0).startsWith("sep=");
        }

        boolean hasNumbers() {
            return cells.stream().skip(1).anyMatch(Numeral::looksNumeric);
        }

        long known(Set<String> keys) {
            return cells.stream()
                    .filter(cell -> keys.contains(CsvColumn.keyOf(cell)))
                    .count();
        }
    }

    static CsvLayout detect(Input input, Set<String> expected) {
        String head = Limits.head(input);
        Matcher hint = EXCEL_HINT.matcher(head);
        String separators = hint.lookingAt() && !hint.group(1).equals("\"") ? hint.group(1) : SEPARATORS;
        char separator = separators.charAt(0);
        long best = -1;
        for (int i = 0; i < separators.length(); i++) {
            char candidate = separators.charAt(i);
            long fit = fit(sample(new StringReader(head), candidate), expected);
            if (fit > best) {
                best = fit;
                separator = candidate;
            }
        }
        List<Line> lines = sample(input.reader(), separator);
        if (lines.isEmpty()) {
            throw input.error(0, "This has no header that can be read. Start with a line that names the columns.");
        }
        int index = headerIndex(lines, expected);
        boolean hasTitle = lines.subList(0, index).stream().anyMatch(line -> !line.isComment());
        return new CsvLayout(separator, lines.get(index).number, lines.get(index).cells, hasTitle);
    }

    /** Returns the records, which can be walked once. Their cells have no space around them. */
    static Iterable<CsvRecord> records(Reader reader, char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(separator != '\t')
                .allowUnclosedQuote(false)
                .maxBufferSize(Limits.CELL_CHARACTERS)
                .build(CsvRecordHandler.of(it -> it.fieldModifier(FieldModifier.modify(Names::strip))), reader);
    }

    // The right separator splits the header into names. Decimal commas split the rows too, but never the header.
    private static long fit(List<Line> lines, Set<String> expected) {
        if (lines.isEmpty()) {
            return 0;
        }
        Line header = lines.get(headerIndex(lines, expected));
        int width = header.cells.size();
        if (width < 2) {
            return header.known(expected);
        }
        long alike = lines.stream().filter(line -> line.cells.size() == width).count();
        return (header.known(expected) << 40) + (header.hasNumbers() ? 0 : 1L << 32) + (alike << 20) + width;
    }

    private static int headerIndex(List<Line> lines, Set<String> expected) {
        int width = usualWidth(lines);
        int named = 0;
        for (int i = 1; i < lines.size(); i++) {
            named = lines.get(i).known(expected) > lines.get(named).known(expected) ? i : named;
        }
        if (lines.get(named).known(expected) >= Math.min(2, width)) {
            return named;
        }
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            // One heading may be blank: data frames leave that of their index so.
            boolean full = line.filled() + (line.cells.get(0).isEmpty() ? 1 : 0) >= width;
            if (full && !line.isComment()) {
                // Rows wider than their header must be refused, not have the header taken for a title.
                boolean belowHeader =
                        i > 0 && line.hasNumbers() && lines.get(i - 1).filled() > 1;
                return belowHeader ? i - 1 : i;
            }
        }
        return 0;
    }

    // Titles and notes, which have one cell, count only if there is nothing else.
    private static int usualWidth(List<Line> lines) {
        Map<Long, Integer> counts = new HashMap<>();
        lines.stream().filter(line -> line.filled() > 1).forEach(line -> counts.merge(line.filled(), 1, Integer::sum));
        return counts.entrySet().stream()
                .max(Map.Entry.<Long, Integer>comparingByValue()
                        .thenComparing(Map.Entry::getKey, Comparator.naturalOrder()))
                .map(entry -> entry.getKey().intValue())
                .orElse(1);
    }

    private static List<Line> sample(Reader reader, char separator) {
        List<Line> lines = new ArrayList<>();
        try {
            for (CsvRecord record : records(reader, separator)) {
                Line line = new Line(record.getStartingLineNumber(), record.getFields());
                if (line.filled() > 0) {
                    lines.add(line);
                }
                if (lines.size() == SAMPLE) {
                    break;
                }
            }
        } catch (CsvParseException e) {
            // The wrong separator, or a fault that reading the rows will report with its line.
        }
        return lines;
    }
}
