package io.emk.adapters.files.internal;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.InputException;
import io.emk.adapters.spec.internal.text.Conventions;
import io.emk.adapters.spec.internal.text.Names;
import io.emk.adapters.spec.internal.text.Value;
import java.util.List;
import java.util.function.Supplier;

/** A row of a {@link CsvTable}. */
public final class CsvRow {
    private static final CsvColumn NOWHERE = new CsvColumn(-1, "");

    private final Input input;
    private final Conventions conventions;
    private final long line;
    private final List<String> cells;
    private String label = "";

    CsvRow(Input input, Conventions conventions, long line, List<String> cells) {
        this.input = input;
        this.conventions = conventions;
        this.line = line;
        this.cells = cells;
    }

    /** Returns the cell in a column of this row's table. */
    public Value get(CsvColumn column) {
        return new Cell(column);
    }

    /** Makes messages about this row's cells name it, as in "cpu of 'shop' is ...", and returns this row. */
    public CsvRow labelled(String id) {
        label = id;
        return this;
    }

    List<String> cells() {
        return cells;
    }

    /** Returns the line on which the row starts, counted from 1. */
    public long line() {
        return line;
    }

    /** Returns an exception, for the caller to throw, with this row's file and line before the given sentences. */
    public InputException error(String problem) {
        return input.error(line, problem);
    }

    /** Passes on a warning, with this row's file and line before it. */
    public void warn(String message) {
        input.warn(line, message);
    }

    /** Runs a step that builds something from this row, and gives any {@link IllegalArgumentException} its place. */
    public <T> T check(Supplier<T> step) {
        return get(NOWHERE).check(step);
    }

    private final class Cell extends Value {
        private final CsvColumn column;

        Cell(CsvColumn column) {
            this.column = column;
        }

        @Override
        public boolean isMissing() {
            return raw().isEmpty();
        }

        @Override
        public String subject() {
            String name = column.heading().isEmpty() ? "Column " + (column.index + 1) : column.heading();
            return label.isEmpty() ? name : "%s of '%s'".formatted(name, Names.shorten(label));
        }

        @Override
        public InputException error(String problem) {
            return CsvRow.this.error(problem);
        }

        @Override
        protected String raw() {
            return column.isPresent() ? cells.get(column.index) : "";
        }

        @Override
        protected Conventions conventions() {
            return conventions;
        }

        @Override
        protected String impliedUnit() {
            return column.unit;
        }
    }
}
