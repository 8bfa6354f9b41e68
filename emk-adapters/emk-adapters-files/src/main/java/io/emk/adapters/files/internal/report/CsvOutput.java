package io.emk.adapters.files.internal.report;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.emk.adapters.spec.internal.text.Names;
import java.io.Writer;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes CSV in which a name stays text when a spreadsheet opens it. */
public final class CsvOutput {
    private static final String FORMULA_STARTS = "=+-@＝＋－＠";
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    // A spreadsheet may split at semicolons too, and so start a cell inside a name.
    private static final QuoteStrategy ALSO_SEMICOLONS = new QuoteStrategy() {
        @Override
        public boolean quoteValue(int line, int field, String value) {
            return value.indexOf(';') >= 0;
        }
    };

    private CsvOutput() {}

    /** Writes a table's fields. The caller flushes and closes {@code out}. */
    public static void write(Table<?> table, Writer out) {
        CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(ALSO_SEMICOLONS)
                .bufferSize(0)
                .build(out);
        csv.writeRecord(table.keys().stream().map(CsvOutput::cell).toList());
        table.records()
                .forEach(row -> csv.writeRecord(
                        row.values().stream().map(CsvOutput::cell).toList()));
    }

    /** In text, control characters become spaces, and what a spreadsheet would run gets an apostrophe in front. */
    private static String cell(@Nullable Object value) {
        if (value instanceof Number) {
            return value.toString();
        }
        String text = CONTROL.matcher(Objects.toString(value, "")).replaceAll(" ");
        String start = Names.strip(text);
        return (!start.isEmpty() && FORMULA_STARTS.indexOf(start.charAt(0)) >= 0 ? "'" : "") + text;
    }
}
