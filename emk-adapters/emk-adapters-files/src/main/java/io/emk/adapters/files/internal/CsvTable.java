package io.emk.adapters.files.internal;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.InputException;
import io.emk.adapters.spec.internal.text.Conventions;
import io.emk.adapters.spec.internal.text.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A table as people save it: separated by commas, semicolons, tabs or bars, perhaps with a title above the header,
 * comments, empty rows and stray spaces. Rows are parsed one at a time. Every method throws {@link InputException} for
 * what it cannot read.
 *
 * <pre>{@code
 * CsvTable table = CsvTable.of(input, "id", "cpu");
 * CsvColumn cpu = table.column("cpu", "cpuRequest");
 * table.forEachRow(row -> amounts.add(row.get(cpu).quantity("cpu")));
 * }</pre>
 */
public final class CsvTable {
    private static final Pattern RULE = Pattern.compile(":?[-=_*]{3}[-=_*+:| ]*");
    private static final Pattern COMMENTED_OUT = Pattern.compile("#\\D");

    private final Input input;
    private final CsvLayout layout;
    private final Conventions conventions;
    private final List<CsvColumn> columns = new ArrayList<>();
    private final int width;

    private CsvTable(Input input, CsvLayout layout) {
        this.input = input;
        this.layout = layout;
        this.conventions = new CsvConventions(input, layout);
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < layout.header().size(); i++) {
            String heading = layout.header().get(i);
            if (!heading.isEmpty() && !seen.add(heading)) {
                throw headerError("The column '%s' stands twice. Keep one, and merge no cells in the header."
                        .formatted(Names.shorten(heading)));
            }
            if (!heading.isEmpty() || i == 0) {
                columns.add(new CsvColumn(i, heading));
            }
        }
        this.width = columns.get(columns.size() - 1).index + 1;
    }

    /**
     * Finds the header. Lines above it are skipped, with a warning unless they are comments.
     *
     * @param expected names that the header is likely to hold, which tell it from a title; none need be there
     */
    public static CsvTable of(Input input, String... expected) {
        CsvLayout layout =
                CsvLayout.detect(input, Arrays.stream(expected).map(Names::key).collect(Collectors.toSet()));
        if (layout.hasTitle()) {
            input.warn(layout.headerLine(), "This was taken as the header, and the lines above it were skipped.");
        }
        return new CsvTable(input, layout);
    }

    /** Returns the columns that have a heading, in order, and the first column even if it has none. */
    public List<CsvColumn> columns() {
        return List.copyOf(columns);
    }

    /** Returns the one column that {@linkplain CsvColumn#isNamed has} the name or one of its alternatives. */
    public CsvColumn column(String name, String... alternatives) {
        CsvColumn column = optionalColumn(name, alternatives);
        if (!column.isPresent()) {
            String headings = columns.stream().map(CsvColumn::heading).collect(Collectors.joining(", "));
            throw headerError("There is no column '%s' in the header (%s). Add it, or rename the one that holds it."
                    .formatted(name, Names.shorten(headings)));
        }
        return column;
    }

    /** As {@link #column}, but a column that is not there has only missing cells. */
    public CsvColumn optionalColumn(String name, String... alternatives) {
        List<CsvColumn> found = columns.stream()
                .filter(column -> column.isNamed(name) || column.isNamed(alternatives))
                .toList();
        if (found.size() > 1) {
            throw headerError("The columns '%s' and '%s' both give %s. Keep one."
                    .formatted(found.get(0).heading(), found.get(1).heading(), name));
        }
        return found.isEmpty() ? new CsvColumn(-1, name) : found.get(0);
    }

    /** Returns an exception, for the caller to throw, that refuses a column and offers the nearest known name, then the advice. */
    public InputException unknownColumn(CsvColumn column, Collection<String> known, String advice) {
        return headerError("The column '%s' is not known. %s %s"
                .formatted(Names.shorten(column.heading()), Names.offer(column.name(), known), advice));
    }

    /** Returns an exception, for the caller to throw, with the header's file and line before the given sentences. */
    public InputException headerError(String problem) {
        return input.error(layout.headerLine(), problem);
    }

    /**
     * Passes each row to the action, in order. Empty rows, rules, comments and repeats of the header are skipped, and
     * so, with a warning, are closing rows of {@linkplain Summaries totals or averages}. A row with more or fewer cells than the header is refused.
     */
    public void forEachRow(Consumer<CsvRow> action) {
        Deque<CsvRow> closing = new ArrayDeque<>();
        parse(row -> {
            if (COMMENTED_OUT.matcher(row.cells().get(0)).lookingAt()) {
                throw row.error(
                        "This row starts with #. To skip it, put a space after the #; if it is data, drop the #.");
            }
            closing.add(row);
            if (closing.size() > Summaries.MOST_ROWS) {
                accept(action, closing.remove());
            }
            return true;
        });
        List<CsvRow> data = List.copyOf(closing);
        Summaries summaries = new Summaries(columns);
        if (!closing.isEmpty() && summaries.couldEndIn(closing.getLast())) {
            parse(row -> {
                if (row.line() < closing.getFirst().line()) {
                    summaries.add(row);
                }
                return true;
            });
            data = summaries.dataIn(data);
        }
        data.forEach(row -> accept(action, row));
    }

    /** Returns the row below the header, to see what the columns hold. */
    public Optional<CsvRow> firstRow() {
        List<CsvRow> first = new ArrayList<>();
        parse(row -> !first.add(row));
        return first.stream().findFirst();
    }

    /** Passes rows to the action for as long as it returns true. */
    private void parse(Predicate<CsvRow> action) {
        long line = 0;
        try {
            for (CsvRecord record : CsvLayout.records(input.reader(), layout.separator())) {
                line = record.getStartingLineNumber();
                List<String> cells = record.getFields();
                if (line > layout.headerLine() && !isFiller(cells)) {
                    requireShape(line, cells);
                    if (!action.test(new CsvRow(input, conventions, line, cells))) {
                        return;
                    }
                }
            }
        } catch (CsvParseException e) {
            throw input.error(
                    line,
                    "After this line a quote is left open or out of place, or a cell is above 1 MiB. Close the quote;"
                            + " inside quotes, write a quote twice.");
        }
    }

    private void accept(Consumer<CsvRow> action, CsvRow row) {
        List<String> cells = row.cells();
        try {
            action.accept(row);
        } catch (InputException e) {
            boolean hasDigits = cells.stream().flatMapToInt(String::chars).anyMatch(Character::isDigit);
            if (row.line() == layout.headerLine() + 1 && cells.get(0).isEmpty() && !hasDigits) {
                throw row.error("This looks like a row of units. Put each in its heading, like 'memory (GiB)'.");
            }
            throw e;
        }
    }

    private boolean isFiller(List<String> cells) {
        String first = cells.get(0);
        if (first.startsWith("#")) {
            // "#1" may well be an id, so a comment is what could not be a row.
            return first.startsWith("# ")
                    || cells.size() != layout.header().size()
                    || cells.stream().skip(1).allMatch(String::isEmpty);
        }
        if (first.startsWith("```")) {
            return true;
        }
        if (!first.isEmpty() && Character.isLetterOrDigit(first.charAt(0))) {
            return first.equals(layout.header().get(0)) && cells.equals(layout.header());
        }
        return cells.stream()
                .allMatch(cell -> cell.isEmpty()
                        || cell.equals("\u001a")
                        || RULE.matcher(cell).matches());
    }

    private void requireShape(long line, List<String> cells) {
        if (cells.size() < width) {
            throw input.error(
                    line,
                    "This row has %d of the header's %d cells. Add the missing separators, or start a note with #."
                            .formatted(cells.size(), width));
        }
        for (int i = 1; i < cells.size(); i++) {
            if (!cells.get(i).isEmpty() && (i >= width || layout.header().get(i).isEmpty())) {
                throw input.error(
                        line,
                        "Cell %d, '%s', has no heading. Name its column, or put quotes around a value that holds '%s'."
                                .formatted(i + 1, Names.shorten(cells.get(i)), layout.separator()));
            }
        }
    }
}
