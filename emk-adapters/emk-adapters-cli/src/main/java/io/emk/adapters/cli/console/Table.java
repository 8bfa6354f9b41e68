package io.emk.adapters.cli.console;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Aligned columns for a terminal. Columns of figures align right, and control characters are made visible. */
public final class Table {
    // One very long name must not push every other row off the screen.
    private static final int WIDEST_PADDING = 64;

    private final List<String> headings;
    private final List<List<?>> added = new ArrayList<>();
    private int generatedCount;
    private IntFunction<List<?>> generated = row -> List.of();

    private Table(List<String> headings) {
        this.headings = List.copyOf(headings);
    }

    /** Starts a table with these headings, which by custom are in capitals. */
    public static Table of(String... headings) {
        return new Table(List.of(headings));
    }

    /** Starts a table with these headings, which by custom are in capitals. */
    public static Table of(List<String> headings) {
        return new Table(headings);
    }

    /** Returns a number with a fixed count of decimals, the same in every locale; a dash if it is not finite. */
    public static String decimal(double value, int decimals) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .setScale(decimals, RoundingMode.HALF_UP)
                        .toPlainString()
                : "-";
    }

    /** Returns a fraction as per cent with one decimal: 0.1234 gives {@code 12.3%}. */
    public static String percent(double fraction) {
        return Double.isFinite(fraction) ? decimal(100 * fraction, 1) + "%" : "-";
    }

    /** Adds a row with one cell for each heading. */
    public Table row(Object... cells) {
        added.add(Arrays.asList(cells));
        return this;
    }

    /** Sets rows that are made on demand, twice each, so that a million need not be held. They follow any others. */
    public Table rows(int count, IntFunction<List<?>> row) {
        generatedCount = count;
        generated = row;
        return this;
    }

    void print(PrintWriter out) {
        int count = added.size() + generatedCount;
        int[] widths = headings.stream()
                .mapToInt(h -> Terminal.width(Terminal.safe(h)))
                .toArray();
        boolean[] isText = new boolean[widths.length];
        for (int row = 0; row < count; row++) {
            List<?> cells = cells(row);
            for (int i = 0; i < widths.length; i++) {
                String cell = Terminal.safe(String.valueOf(cells.get(i)));
                widths[i] = Math.max(widths[i], Math.min(WIDEST_PADDING, Terminal.width(cell)));
                isText[i] |= !isFigure(cell);
            }
        }
        out.println(line(headings, widths, isText));
        for (int row = 0; row < count; row++) {
            out.println(line(cells(row), widths, isText));
        }
    }

    private List<?> cells(int row) {
        List<?> cells = row < added.size() ? added.get(row) : generated.apply(row - added.size());
        if (cells.size() != headings.size()) {
            throw new IllegalStateException("The row %s does not match the headings %s.".formatted(cells, headings));
        }
        return cells;
    }

    private static String line(List<?> cells, int[] widths, boolean[] isText) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < widths.length; i++) {
            String cell = Terminal.safe(String.valueOf(cells.get(i)));
            String padding = " ".repeat(Math.max(0, widths[i] - Terminal.width(cell)));
            line.append(i == 0 ? "" : "  ").append(isText[i] ? cell : padding).append(isText[i] ? padding : cell);
        }
        return line.toString().stripTrailing();
    }

    private static boolean isFigure(String cell) {
        int start = !cell.isEmpty() && "+-$~".indexOf(cell.charAt(0)) >= 0 ? 1 : 0;
        return cell.length() == start || (Character.isDigit(cell.charAt(start)) && cell.indexOf(' ') < 0);
    }
}
