package io.emk.adapters.files.internal.ranking;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.CsvColumn;
import io.emk.adapters.files.internal.CsvTable;
import io.emk.adapters.spec.internal.text.Names;
import io.emk.adapters.spec.internal.text.Numeral;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Alternatives and their values for each criterion, read from a table: a header, then an id and numbers in each row.
 * Both are in the order of the file.
 *
 * @param columns one array for each criterion
 */
@SuppressWarnings("ArrayRecordComponent") // The ranking takes arrays, and matrices are never compared.
public record DecisionMatrix(List<String> ids, List<String> criteria, double[][] columns) {
    private static final String[] ID = {"id", "alternative", "criterion"};
    private static final Pattern WEIGHTS = Pattern.compile(
            "(criteri(a|on))?weight(s|ings?)?|gewicht(e|ung)?|poids|pesos?|pesi|wagi|веса?|ваги|重み|权重|權重|가중치");
    private static final String WEIGHTS_ROW =
            "The row '%s' looks like the criteria's weights. If so, remove it and pass them with --weights; if it is data, rename it and move it to the top.";
    // Fewer values than this count up by chance, as 1, 2, 3 and 4 cores do.
    private static final int FEWEST_COUNTED = 5;

    /**
     * Reads a matrix. Numbers may carry units, such as {@code 50ms} or {@code 99.9%}, that agree within a column.
     *
     * @throws io.emk.adapters.files.InputException if it has no row or no criterion, an id repeats, or a cell is not
     *     a finite number
     */
    public static DecisionMatrix read(Input input) {
        CsvTable table = CsvTable.of(input);
        CsvColumn id = namesIn(table);
        List<CsvColumn> headed = criteriaIn(table);
        if (headed.isEmpty()) {
            throw table.headerError("The header has one column. Give the ids first, then a column for each criterion.");
        }
        if (headed.stream().map(CsvColumn::heading).allMatch(Numeral::looksNumeric)
                && !id.heading().isEmpty()
                && !id.isNamed(ID)) {
            throw table.headerError(
                    "The first row holds numbers, so it may be data. Add a header or, if this is one, call its first column 'id'.");
        }
        Map<String, Long> lines = new LinkedHashMap<>();
        List<ColumnUnit> units = headed.stream().map(ColumnUnit::new).toList();
        table.forEachRow(row -> {
            String name = row.get(id).text();
            Long earlier = lines.putIfAbsent(name, row.line());
            if (earlier != null) {
                throw row.get(id).refuse("that id is a duplicate of line %d. Give each row its own".formatted(earlier));
            }
            if (WEIGHTS.matcher(Names.key(name)).matches()) {
                throw row.error(WEIGHTS_ROW.formatted(name));
            }
            row.labelled(name);
            for (int i = 0; i < headed.size(); i++) {
                units.get(i).add(row.get(headed.get(i)));
            }
        });
        if (lines.isEmpty()) {
            throw table.headerError("There are no rows below the header. Add one for each alternative.");
        }
        List<String> ids = List.copyOf(lines.keySet());
        if (!id.isNamed(ID)
                && !id.isRowNumber()
                && !id.heading().isEmpty()
                && ids.stream().allMatch(name -> name.matches("-?\\d+([.,]\\d+)?"))) {
            throw table.headerError(
                    "The numbers under '%s' may be ids or a criterion. Call that column 'id', or add one of that name."
                            .formatted(id.heading()));
        }
        List<String> criteria = new ArrayList<>();
        List<double[]> columns = new ArrayList<>();
        for (int i = 0; i < headed.size(); i++) {
            double[] values = units.get(i).values();
            if (!numbersRows(table, headed.get(i), values)) {
                criteria.add(headed.get(i).heading());
                columns.add(values);
            }
        }
        String last = ids.get(ids.size() - 1);
        if (endsInWeights(columns)) {
            throw input.error(lines.getOrDefault(last, 0L), WEIGHTS_ROW.formatted(Names.shorten(last)));
        }
        return new DecisionMatrix(ids, List.copyOf(criteria), columns.toArray(double[][]::new));
    }

    /** A column numbers the rows where its heading and its values both say so. Where only one does, it is refused. */
    private static boolean numbersRows(CsvTable table, CsvColumn column, double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        boolean counts = (sorted[0] == 0 || sorted[0] == 1)
                && IntStream.range(0, sorted.length).allMatch(i -> sorted[i] == sorted[0] + i);
        boolean standsFirst = column.equals(table.columns().get(0));
        if (column.isRowNumber() && (counts || standsFirst)) {
            return true;
        }
        boolean inOrder =
                counts && Arrays.equals(values, sorted) && values.length >= (standsFirst ? 3 : FEWEST_COUNTED);
        if (column.isRowNumber() || inOrder) {
            throw table.headerError(
                    "The column '%s' may only number the rows. If so, remove it; if it is a criterion, %s."
                            .formatted(
                                    column.heading(),
                                    column.isRowNumber() ? "rename it" : "put the rows in another order"));
        }
        return false;
    }

    /** Weights add up to 1 or 100, and unlike a real row they mostly lie outside the ranges of their columns. */
    private static boolean endsInWeights(List<double[]> columns) {
        double sum = 0;
        int outside = 0;
        for (double[] column : columns) {
            double last = column[column.length - 1];
            DoubleSummaryStatistics above =
                    Arrays.stream(column, 0, column.length - 1).summaryStatistics();
            if (last <= 0 || above.getCount() < 2) {
                return false;
            }
            sum += last;
            outside += last < above.getMin() / 2 || last > above.getMax() * 2 ? 1 : 0;
        }
        return (Math.abs(sum - 1) <= 0.011 || Math.abs(sum - 100) < 1e-9)
                && outside > 0
                && outside * 2 >= columns.size()
                && columns.size() > 1;
    }

    /** The first column that is no row number names the rows, unless another is headed as the one that does. */
    static CsvColumn namesIn(CsvTable table) {
        List<CsvColumn> columns = table.columns();
        return columns.stream().filter(column -> column.isNamed(ID)).findFirst().orElseGet(() -> {
            boolean numbered = columns.size() > 2
                    && table.firstRow()
                            .filter(row -> row.get(columns.get(0)).isNumeric()
                                    && !row.get(columns.get(1)).isNumeric())
                            .isPresent();
            return columns.get(numbered ? 1 : 0);
        });
    }

    // "# of GPUs" is a fair name for a criterion, so here only a word such as "notes" marks a note.
    static List<CsvColumn> criteriaIn(CsvTable table) {
        CsvColumn names = namesIn(table);
        return table.columns().stream()
                .filter(column -> !column.equals(names) && !column.heading().isEmpty())
                .filter(column -> !column.isNote() || column.heading().startsWith("#"))
                .toList();
    }
}
