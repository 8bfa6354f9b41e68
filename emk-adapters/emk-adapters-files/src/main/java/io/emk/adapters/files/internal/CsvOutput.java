package io.emk.adapters.files.internal;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.emk.adapters.spec.internal.text.Names;
import java.io.Writer;
import java.util.List;

/** Writes CSV in which a name stays text when a spreadsheet opens it. */
public final class CsvOutput {
    private static final String FORMULA_STARTS = "=+-@＝＋－＠";

    private final CsvWriter csv;

    /** Writes to {@code out}, which the caller flushes and closes. */
    public CsvOutput(Writer out) {
        // A spreadsheet may split at semicolons too, and so start a cell inside a name.
        csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(new QuoteStrategy() {
                    @Override
                    public boolean quoteValue(int line, int field, String value) {
                        return value.indexOf(';') >= 0;
                    }
                })
                .bufferSize(0)
                .build(out);
    }

    /**
     * Writes a row. A {@link Number} is written as it is. In text, control characters become spaces, and what a
     * spreadsheet would run as a formula gets an apostrophe in front.
     */
    public void row(List<?> cells) {
        csv.writeRecord(cells.stream()
                .map(cell -> cell instanceof Number ? cell.toString() : asText(cell.toString()))
                .toList());
    }

    private static String asText(String cell) {
        StringBuilder text = new StringBuilder(cell);
        for (int i = 0; i < text.length(); i++) {
            if (Character.isISOControl(text.charAt(i))) {
                text.setCharAt(i, ' ');
            }
        }
        String start = Names.strip(text.toString());
        return (!start.isEmpty() && FORMULA_STARTS.indexOf(start.charAt(0)) >= 0 ? "'" : "") + text;
    }
}
