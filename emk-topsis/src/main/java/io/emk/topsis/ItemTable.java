package io.emk.topsis;

import io.emk.topsis.Ranker.Standings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gathers the rows that an {@link ItemReader} gives into columns, and ranks them once. */
final class ItemTable<T> {
    private final Ranker<T> ranker;
    private final List<T> items;
    private final List<String> ids;
    private final double[][] columns;
    private final List<Standings.Excluded<T>> excluded = new ArrayList<>();

    /** Makes room for {@code size} items, whose ids the caller keeps distinct. */
    ItemTable(Ranker<T> ranker, int size) {
        this.ranker = ranker;
        items = new ArrayList<>(size);
        ids = new ArrayList<>(size);
        columns = new double[ranker.topsis().criteria().size()][size];
    }

    void add(T item, String id, double[] row, List<String> reasonsToExclude) {
        if (!reasonsToExclude.isEmpty()) {
            excluded.add(new Standings.Excluded<>(item, id, reasonsToExclude));
            return;
        }
        for (int column = 0; column < columns.length; column++) {
            columns[column][items.size()] = row[column];
        }
        items.add(item);
        ids.add(id);
    }

    Standings<T> rank() {
        List<Criterion> criteria = new ArrayList<>(ranker.topsis().criteria());
        for (int column = 0; column < columns.length; column++) {
            if (!excluded.isEmpty()) {
                columns[column] = Arrays.copyOf(columns[column], items.size());
            }
            if (ranker.capsOutliers) {
                double[] known =
                        Arrays.stream(columns[column]).filter(Double::isFinite).toArray();
                criteria.set(column, Outliers.fenced(criteria.get(column), known));
            }
            if (ranker.reader.missing() == Ranker.Missing.WORST) {
                fillWithWorst(columns[column], criteria.get(column).direction());
            }
        }
        Topsis topsis = ranker.capsOutliers ? ranker.topsis().withCriteria(criteria) : ranker.topsis();
        return new Standings<>(
                ranker.reader, items, new Ranking(topsis, Ids.distinct(ids.toArray()), columns), excluded);
    }

    /** A column in which every value is missing becomes constant, and so tells nothing apart. */
    private static void fillWithWorst(double[] column, Direction direction) {
        double worst = Arrays.stream(column)
                .filter(Double::isFinite)
                .reduce(direction == Direction.BENEFIT ? Math::min : Math::max)
                .orElse(0);
        for (int row = 0; row < column.length; row++) {
            column[row] = Double.isNaN(column[row]) ? worst : column[row];
        }
    }
}
