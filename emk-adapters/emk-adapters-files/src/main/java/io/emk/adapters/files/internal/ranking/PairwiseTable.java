package io.emk.adapters.files.internal.ranking;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.CsvColumn;
import io.emk.adapters.files.internal.CsvRow;
import io.emk.adapters.files.internal.CsvTable;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.learning.weights.Ahp;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the judgements that {@link Ahp} needs from a square table. */
public final class PairwiseTable {
    private static final Pattern FRACTION =
            Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?/ ?(\\d{1,9}(?:\\.\\d{1,9})?)");

    private PairwiseTable() {}

    /**
     * Reads a table whose header and first column name the criteria. A cell, such as {@code 3} or {@code 1/3}, says how
     * many times as much its row matters as its column. One cell of each pair may be empty.
     *
     * @throws io.emk.adapters.files.InputException if a pair has no judgement, or two that disagree
     */
    public static Ahp read(Input input) {
        CsvTable table = CsvTable.of(input);
        CsvColumn names = DecisionMatrix.namesIn(table);
        List<CsvColumn> criteria = DecisionMatrix.criteriaIn(table);
        Ahp.Builder judgements = input.check(
                () -> Ahp.builder(criteria.stream().map(CsvColumn::heading).toList()));
        table.forEachRow(row -> readRow(row, names, criteria, judgements));
        return input.check(judgements::build);
    }

    private static void readRow(CsvRow row, CsvColumn names, List<CsvColumn> criteria, Ahp.Builder judgements) {
        Value name = row.get(names);
        CsvColumn own = criteria.stream()
                .filter(column -> column.heading().equals(name.text()) || column.isNamed(name.text()))
                .findFirst()
                .orElseThrow(() -> name.refuse("the header has no such criterion. Name the same ones down and across"));
        for (CsvColumn column : criteria) {
            Value cell = row.get(column);
            if (!cell.isMissing()) {
                cell.check(() -> judgements.compare(own.heading(), column.heading(), ratio(cell)));
            }
        }
    }

    private static double ratio(Value cell) {
        Matcher fraction = FRACTION.matcher(cell.text());
        return fraction.matches()
                ? Double.parseDouble(fraction.group(1)) / Double.parseDouble(fraction.group(2))
                : cell.number();
    }
}
