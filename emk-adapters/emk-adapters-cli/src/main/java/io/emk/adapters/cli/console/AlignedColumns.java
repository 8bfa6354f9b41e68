package io.emk.adapters.cli.console;

import io.emk.adapters.files.internal.report.Table;
import java.io.PrintWriter;
import java.util.List;

/** Prints a table on a terminal. Columns of figures align right, and control characters are made visible. */
final class AlignedColumns {
    // One very long name must not push every other row off the screen.
    private static final int WIDEST_PADDING = 64;

    private AlignedColumns() {}

    static void print(Table<?> table, PrintWriter out) {
        int[] widths = table.headings().stream()
                .map(Terminal::safe)
                .mapToInt(Terminal::width)
                .toArray();
        boolean[] isText = new boolean[widths.length];
        for (int row = 0; row < table.size(); row++) {
            List<String> cells = table.cells(row);
            for (int i = 0; i < widths.length; i++) {
                String cell = Terminal.safe(cells.get(i));
                widths[i] = Math.max(widths[i], Math.min(WIDEST_PADDING, Terminal.width(cell)));
                isText[i] |= !Table.isFigure(cell);
            }
        }
        out.println(line(table.headings(), widths, isText));
        for (int row = 0; row < table.size(); row++) {
            out.println(line(table.cells(row), widths, isText));
        }
    }

    private static String line(List<String> cells, int[] widths, boolean[] isText) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < widths.length; i++) {
            String cell = Terminal.safe(cells.get(i));
            String padding = " ".repeat(Math.max(0, widths[i] - Terminal.width(cell)));
            line.append(i == 0 ? "" : "  ").append(isText[i] ? cell : padding).append(isText[i] ? padding : cell);
        }
        return line.toString().stripTrailing();
    }
}
