package io.emk.adapters.files.internal;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.emk.adapters.files.Input;
import io.emk.adapters.spec.internal.text.Conventions;
import io.emk.adapters.spec.internal.text.Dates;
import io.emk.adapters.spec.internal.text.Numeral;

/** Settles {@code 1,234} and {@code 03/04/2025} by the other cells of the table, read once and only if needed. */
final class CsvConventions implements Conventions {
    private final Input input;
    private final CsvLayout layout;
    private boolean scanned;
    private boolean decimalPoint;
    private boolean decimalComma;
    private boolean dayFirst;
    private boolean monthFirst;

    CsvConventions(Input input, CsvLayout layout) {
        this.input = input;
        this.layout = layout;
    }

    @Override
    public Answer isDecimalMark(char mark) {
        scan();
        if (mark == ',') {
            return Answer.from(decimalComma, decimalPoint);
        }
        // Spreadsheets write semicolons where the comma is decimal, and there a point groups thousands.
        boolean pointIsUsual = layout.separator() != ';' && !decimalComma;
        return Answer.from(decimalPoint || pointIsUsual, decimalComma);
    }

    @Override
    public Answer isDayFirst() {
        scan();
        return Answer.from(dayFirst, monthFirst);
    }

    private void scan() {
        if (scanned) {
            return;
        }
        scanned = true;
        try {
            for (CsvRecord record : CsvLayout.records(input.reader(), layout.separator())) {
                if (record.getStartingLineNumber() > layout.headerLine()) {
                    record.getFields().forEach(this::note);
                }
            }
        } catch (CsvParseException e) {
            // Reading the rows will come to the same fault, and report it with its line.
        }
    }

    private void note(String cell) {
        if (cell.isEmpty() || Character.isLetter(cell.charAt(0))) {
            return;
        }
        if ((!decimalPoint && cell.indexOf('.') >= 0)
                || cell.indexOf(',') >= 0
                || cell.indexOf('.') != cell.lastIndexOf('.')) {
            char mark = Numeral.provenDecimalMark(cell);
            decimalPoint |= mark == '.';
            decimalComma |= mark == ',';
        }
        if (cell.length() >= "1/2/2025".length()) {
            Answer answer = Dates.provenDayFirst(cell);
            dayFirst |= answer == Answer.YES;
            monthFirst |= answer == Answer.NO;
        }
    }
}
