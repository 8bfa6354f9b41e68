package io.emk.adapters.files.internal.report;

import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of a result, described once for every format. A terminal and a page show the <em>columns</em>, which are rounded
 * for people. JSON and CSV get the <em>fields</em>, which are exact. Cells are worked out only as they are written.
 */
public final class Table<T> {
    /** Gives one cell of a row. People see null as a dash. */
    public interface Cell<T> {
        @Nullable
        Object of(T row);
    }

    private final int size;
    private final IntFunction<T> rows;
    private final List<String> headings = new ArrayList<>();
    private final List<Cell<T>> columns = new ArrayList<>();
    private final Map<String, Cell<T>> fields = new LinkedHashMap<>();

    private Table(int size, IntFunction<T> rows) {
        this.size = size;
        this.rows = rows;
    }

    /** Starts a table of these rows. */
    public static <T> Table<T> of(List<T> rows) {
        return of(rows.size(), rows::get);
    }

    /** Starts a table whose rows are made on demand, perhaps twice, so that a million need not be held. */
    public static <T> Table<T> of(int size, IntFunction<T> rows) {
        return new Table<>(size, rows);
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

    /** Returns whether a cell is a number or a blank. A column that has only such cells aligns right. */
    public static boolean isFigure(String cell) {
        int start = !cell.isEmpty() && "+-$~".indexOf(cell.charAt(0)) >= 0 ? 1 : 0;
        return cell.length() == start || (Character.isDigit(cell.charAt(start)) && cell.indexOf(' ') < 0);
    }

    /** Adds a column, whose heading by custom is in capitals. */
    public Table<T> column(String heading, Cell<T> cell) {
        headings.add(heading);
        columns.add(cell);
        return this;
    }

    /** Adds a field. */
    public Table<T> field(String key, Cell<T> cell) {
        fields.put(key, cell);
        return this;
    }

    /** Adds a value as a column and as a field. */
    public Table<T> both(String heading, String key, Cell<T> cell) {
        return column(heading, cell).field(key, cell);
    }

    /** Adds a number as a column with so many decimals, and as a field. */
    public Table<T> number(String heading, String key, int decimals, ToDoubleFunction<T> number) {
        return column(heading, row -> decimal(number.applyAsDouble(row), decimals))
                .field(key, number::applyAsDouble);
    }

    /** Adds a fraction as a column in per cent, and as a field. */
    public Table<T> share(String heading, String key, ToDoubleFunction<T> fraction) {
        return column(heading, row -> percent(fraction.applyAsDouble(row))).field(key, fraction::applyAsDouble);
    }

    public int size() {
        return size;
    }

    public List<String> headings() {
        return headings;
    }

    /** Returns a row's columns. */
    public List<String> cells(int index) {
        T row = rows.apply(index);
        List<String> cells = new ArrayList<>(columns.size());
        columns.forEach(column -> cells.add(Objects.toString(column.of(row), "-")));
        return cells;
    }

    public Set<String> keys() {
        return fields.keySet();
    }

    /** Returns each row's fields, which is also the table's form in JSON. */
    @JsonValue
    public Iterable<Map<String, @Nullable Object>> records() {
        return () -> IntStream.range(0, size).mapToObj(rows).map(this::fieldsOf).iterator();
    }

    private Map<String, @Nullable Object> fieldsOf(T row) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        fields.forEach((key, field) -> values.put(key, field.of(row)));
        return values;
    }
}
