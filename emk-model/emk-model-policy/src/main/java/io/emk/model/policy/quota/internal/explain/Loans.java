package io.emk.model.policy.quota.internal.explain;

import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Pool;

/**
 * How much of the idle floors of one resource others are using. Room is not earmarked, so the amount is shared out in
 * proportion: among the lenders by their idle floors, and among the borrowers by their use above their floors.
 *
 * @param onLoan by how much the floors, and the use above them, exceed the capacity
 */
public record Loans(Column column, double onLoan, double idle, double aboveFloors) {
    public static Loans of(Pool pool, int r) {
        Column column = pool.columns[r];
        double idle = 0;
        double aboveFloors = 0;
        double used = 0;
        for (int row : pool.rows.scored) {
            idle += (double) Math.max(0, column.min[row] - column.used[row]);
            aboveFloors += (double) Math.max(0, column.used[row] - column.min[row]);
            used += (double) column.used[row];
        }
        return new Loans(
                column,
                Math.max(0, Math.min(Math.min(idle, aboveFloors), used + idle - (double) column.capacity)),
                idle,
                aboveFloors);
    }

    public long lent(int row) {
        return part(column.min[row] - column.used[row], idle);
    }

    public long borrowed(int row) {
        return part(column.used[row] - column.min[row], aboveFloors);
    }

    private long part(long own, double all) {
        return own <= 0 || onLoan == 0 ? 0 : Math.round(onLoan * (own / all) / column.step) * column.step;
    }
}
