package io.emk.adapters.files.internal.ranking;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.CsvColumn;
import io.emk.adapters.files.internal.CsvTable;
import io.emk.adapters.spec.internal.text.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Alternatives and their values for each criterion, read from a table: a header, then an id and numbers in each row. */
public final class DecisionMatrix {
    private final List<String> ids;
    private final List<String> criteria;
    private final double[][] columns;

    private DecisionMatrix(List<String> ids, List<String> criteria, double[][] columns) {
        this.ids = ids;
        this.criteria = criteria;
        this.columns = columns;
    }

    /**
     * Reads a matrix. Numbers may carry units, such as {@code 50ms} or {@code 99.9%}, that agree within a column.
     *
     * @throws io.emk.adapters.files.InputException if it has no row or no criterion, an id repeats, or a cell is not
     *     a finite number
     */
    public static DecisionMatrix read(Input input) {
        CsvTable table = CsvTable.of(input);
        CsvColumn id = namesIn(table);
        List<CsvColumn> criteria = criteriaIn(table);
        if (criteria.isEmpty()) {
            throw table.headerError("The header has one column. Give the ids first, then a column for each criterion.");
        }
        if (criteria.stream().allMatch(c -> Value.ofOption("", c.heading()).isNumeric())) {
            input.warn(
                    0, "The first row is taken as the header, though it holds numbers. If it is data, add a header.");
        }
        Map<String, Long> lines = new LinkedHashMap<>();
        List<DoubleStream.Builder> values = new ArrayList<>();
        List<ColumnUnit> units = new ArrayList<>();
        for (int i = 0; i < criteria.size(); i++) {
            values.add(DoubleStream.builder());
            units.add(new ColumnUnit());
        }
        table.forEachRow(row -> {
            String name = row.get(id).text();
            Long earlier = lines.putIfAbsent(name, row.line());
            if (earlier != null) {
                throw row.get(id).refuse("that id is a duplicate of line %d. Give each row its own".formatted(earlier));
            }
            row.labelled(name);
            for (int i = 0; i < criteria.size(); i++) {
                values.get(i).add(units.get(i).read(row, row.get(criteria.get(i))));
            }
        });
        if (lines.isEmpty()) {
            throw table.headerError("There are no rows below the header. Add one for each alternative.");
        }
        if (!id.isNamed("id") && lines.keySet().stream().allMatch(name -> name.matches("-?\\d+([.,]\\d+)?"))) {
            input.warn(
                    0,
                    "The numbers under '%s' are taken as ids. If they are a criterion, add a column 'id'."
                            .formatted(id.heading()));
        }
        return new DecisionMatrix(
                List.copyOf(lines.keySet()),
                criteria.stream().map(CsvColumn::heading).toList(),
                values.stream().map(column -> column.build().toArray()).toArray(double[][]::new));
    }

    /** The first column names the rows, unless another is headed as the one that does. */
    static CsvColumn namesIn(CsvTable table) {
        return table.columns().stream()
                .filter(column -> column.isNamed("id", "alternative", "criterion"))
                .findFirst()
                .orElse(table.columns().get(0));
    }

    // "# of GPUs" is a fair name for a criterion, so here only a word such as "notes" marks a note.
    static List<CsvColumn> criteriaIn(CsvTable table) {
        CsvColumn names = namesIn(table);
        return table.columns().stream()
                .filter(column -> !column.equals(names) && !column.heading().isEmpty())
                .filter(column -> !column.isNote() || column.heading().startsWith("#"))
                .toList();
    }

    /** Returns the alternatives, in the order of the file. */
    public List<String> ids() {
        return ids;
    }

    /** Returns the criteria, in the order of the file. */
    public List<String> criteria() {
        return criteria;
    }

    /** Returns a copy of the values, one array for each criterion. */
    public double[][] columns() {
        return Arrays.stream(columns).map(double[]::clone).toArray(double[][]::new);
    }
}
