package io.emk.topsis;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns one of the caller's objects into a row, or into the reasons why it is left out. Immutable.
 *
 * @param getters one for each criterion
 * @param constraints each gives what an item fails, or null if it passes
 */
record ItemReader<T>(
        Function<? super T, String> naming,
        List<Criterion> criteria,
        List<Function<? super T, ? extends @Nullable Number>> getters,
        List<Function<T, @Nullable String>> constraints,
        Ranker.Missing missing) {

    /** Returns the number, or NaN if it is missing. */
    static double valueOf(@Nullable Number number) {
        return number == null ? Double.NaN : number.doubleValue();
    }

    String idOf(T item) {
        return Objects.requireNonNull(naming.apply(item), () -> "The id of " + item + " is null. Give it one.");
    }

    /**
     * Returns why the item is left out, or else writes its values to {@code row}. A NaN there stands for the column's
     * worst value, which only the other rows can tell. No getter sees an item that fails a constraint.
     */
    List<String> read(T item, double[] row) {
        List<String> reasons = List.of();
        for (Function<T, @Nullable String> constraint : constraints) {
            String failure = constraint.apply(item);
            reasons = failure == null ? reasons : plus(reasons, failure);
        }
        if (!reasons.isEmpty()) {
            return reasons;
        }
        for (int column = 0; column < row.length; column++) {
            row[column] = valueOf(getters.get(column).apply(item));
            if (Double.isFinite(row[column])) {
                continue;
            }
            Criterion criterion = criteria.get(column);
            if (Double.isInfinite(row[column])) {
                throw criterion.notFinite(row[column], "'" + idOf(item) + "'");
            }
            switch (missing) {
                case REFUSE ->
                    throw new IllegalArgumentException(
                            "Criterion '%s' is missing for '%s'. Supply a value, or set missing(WORST) or missing(SKIP)."
                                    .formatted(criterion.name(), idOf(item)));
                case SKIP -> reasons = plus(reasons, criterion.name() + " is missing");
                case WORST -> row[column] = worseBound(criterion);
            }
        }
        return reasons;
    }

    private static double worseBound(Criterion criterion) {
        if (!criterion.isBounded()) {
            return Double.NaN;
        }
        return criterion.direction() == Direction.BENEFIT ? criterion.min() : criterion.max();
    }

    private static List<String> plus(List<String> reasons, String reason) {
        List<String> more = new ArrayList<>(reasons);
        more.add(reason);
        return more;
    }
}
