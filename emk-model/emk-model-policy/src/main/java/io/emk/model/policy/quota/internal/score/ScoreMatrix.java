package io.emk.model.policy.quota.internal.score;

import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.score.Criteria.Factor;
import io.emk.model.types.Quantities.ResourceUnit;
import io.emk.model.types.tenant.Qos;
import io.emk.model.types.tenant.Tenant;
import io.emk.topsis.FairnessComposite;
import io.emk.topsis.QosComposite;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the decision matrix from declared values and dynamic factors (the dissertation's algorithms 3.2 and 3.3). It
 * starts from the last cycle's matrix where there is one.
 */
final class ScoreMatrix {
    private final Pool pool;
    private final Criteria criteria;
    private final Usage usage;
    private final Declared declared;
    private final @Nullable Scores start;
    private final int[] rows;
    /** The places in {@link #rows} whose values are worked out anew. */
    private final int[] stale;

    // Several criteria may need these, so each is made once, when first needed. The first two go by the stale rows.
    private double @Nullable [] workloads;
    private double @Nullable [][] targets;
    private double @Nullable [] qos;

    private ScoreMatrix(Pool pool, Criteria criteria, Usage usage, Declared declared, @Nullable Scores start) {
        this.pool = pool;
        this.criteria = criteria;
        this.usage = usage;
        this.declared = declared;
        // Fairness needs the QoS column, which the last matrix has only if it is a criterion too.
        this.start = criteria.has(Criteria.FAIRNESS) && !criteria.has(Criteria.QOS) ? null : start;
        rows = pool.rows.scored;
        stale = this.start == null || pool.changed == null
                ? Arrays.copyOf(pool.tree.all, rows.length)
                : stale(pool.changed);
    }

    /** Returns a column for each criterion, over the tenants that are scored. */
    static double[][] of(Pool pool, Criteria criteria, Usage usage, Declared declared, @Nullable Scores start) {
        ScoreMatrix matrix = new ScoreMatrix(pool, criteria, usage, declared, start);
        return criteria.names().stream().map(matrix::column).toArray(double[][]::new);
    }

    /** The factors of a tenant that has not changed still follow the time that it has waited and the age of its metrics. */
    private int[] stale(int[] changed) {
        BitSet tenants = new BitSet();
        Stream.of(Arrays.stream(changed), pool.waitingLeaves(), pool.measured.stream())
                .forEach(some -> some.map(pool.rows::tenantRow).forEach(tenants::set));
        return tenants.stream()
                .map(row -> pool.tree.isFlat() ? row : Arrays.binarySearch(rows, row))
                .filter(place -> place >= 0)
                .toArray();
    }

    private double[] column(String name) {
        ToDoubleFunction<Tenant> own = criteria.own().get(name);
        if (own != null) {
            return ownColumn(name, own);
        }
        return switch (name) {
            case Criteria.PRIORITY -> updated(name, priorities());
            case Criteria.LATENCY -> updated(name, targets()[0]);
            case Criteria.THROUGHPUT -> updated(name, targets()[1]);
            case Criteria.AVAILABILITY -> updated(name, targets()[2]);
            case Criteria.QOS -> qos();
            case Criteria.FAIRNESS -> fairness();
            default -> updated(name, requests(name));
        };
    }

    /** Returns the last cycle's column with these values for the stale rows. */
    private double[] updated(String name, double[] values) {
        if (start == null) {
            return values;
        }
        double[] earlier = start.matrix()[criteria.names().indexOf(name)];
        if (IntStream.range(0, stale.length).allMatch(i -> earlier[stale[i]] == values[i])) {
            return earlier;
        }
        double[] column = earlier.clone();
        for (int i = 0; i < stale.length; i++) {
            column[stale[i]] = values[i];
        }
        return column;
    }

    private double[] ownColumn(String name, ToDoubleFunction<Tenant> value) {
        double[] column = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            column[i] = value.applyAsDouble(pool.rows.tenant(rows[i]));
            if (!Double.isFinite(column[i])) {
                throw new IllegalArgumentException("Criterion '%s' is %s for tenant '%s'. Return a finite number."
                        .formatted(name, column[i], pool.rows.keys[rows[i]]));
            }
        }
        return column;
    }

    private double[] requests(String resource) {
        if (workloads == null) {
            workloads = Arrays.stream(stale)
                    .mapToDouble(i -> factor("workload", criteria.workload(), rows[i]))
                    .toArray();
        }
        double perQuantity = ResourceUnit.of(resource) == ResourceUnit.MILLICORES ? 1000 : 1;
        double[] column = new double[stale.length];
        for (int i = 0; i < stale.length; i++) {
            column[i] = pool.rows.tenant(rows[stale[i]]).requests().get(resource) / perQuantity * workloads[i];
        }
        return column;
    }

    private double[] priorities() {
        double[] column = new double[stale.length];
        // Here and for the targets, a short loop of its own lets the processor fetch many tenants at once.
        for (int i = 0; i < stale.length; i++) {
            column[i] = pool.rows.tenant(rows[stale[i]]).priority();
        }
        for (int i = 0; i < stale.length; i++) {
            double stated = column[i];
            double factor = factor("priority", criteria.priority(), rows[stale[i]]);
            // A plain product would never lift the default priority, zero.
            double lift = factor > 1 ? Math.max(1, Math.abs(stated)) : Math.abs(stated);
            column[i] = finite(stated + (factor - 1) * lift);
        }
        return column;
    }

    private double[][] targets() {
        if (targets == null) {
            QosComposite scale = criteria.qos();
            targets = new double[3][stale.length];
            Qos[] stated = new Qos[stale.length];
            for (int i = 0; i < stale.length; i++) {
                stated[i] = pool.rows.tenant(rows[stale[i]]).qos();
            }
            for (int i = 0; i < stale.length; i++) {
                targets[0][i] = stated[i].latency().orElse(Double.NaN);
                targets[1][i] = stated[i].throughput().orElse(Double.NaN);
                targets[2][i] = stated[i].availability().orElse(Double.NaN);
            }
            for (int i = 0; i < stale.length; i++) {
                double latency = targets[0][i];
                double throughput = targets[1][i];
                double availability = targets[2][i];
                double tighter = factor("performance", criteria.performance(), rows[stale[i]]);
                targets[0][i] = Double.isNaN(latency) ? scale.loosestLatency() : finite(latency / tighter);
                targets[1][i] = Double.isNaN(throughput) ? scale.loosestThroughput() : finite(throughput * tighter);
                targets[2][i] = Double.isNaN(availability)
                        ? scale.loosestAvailability()
                        : tighterAvailability(availability, tighter);
            }
        }
        return targets;
    }

    private static double tighterAvailability(double percent, double factor) {
        return factor == 1 ? percent : Math.max(0, 100 - (100 - percent) / factor);
    }

    private double[] qos() {
        if (qos == null) {
            double[][] parts = targets();
            double[] values = new double[stale.length];
            for (int i = 0; i < stale.length; i++) {
                values[i] = criteria.qos().of(parts[0][i], parts[1][i], parts[2][i]);
            }
            qos = updated(Criteria.QOS, values);
        }
        return qos;
    }

    /** Usage decays all the time, so every row of this column is new in each cycle. */
    private double[] fairness() {
        double[] composite = qos();
        FairnessComposite fairness = criteria.fairness();
        double[] share = usage.share();
        double[] averageShare = usage.averageShare();
        double[] column = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            int row = rows[i];
            column[i] = fairness.of(
                    composite[i],
                    FairnessComposite.balance(share[row]),
                    FairnessComposite.equity(declared.entitled[row], averageShare[row]));
        }
        return column;
    }

    private double factor(String name, Factor factor, int row) {
        double value = factor.of(row, usage.blockedMillis(row, pool.now));
        if (!(value > 0 && value <= Double.MAX_VALUE)) {
            throw new IllegalArgumentException("The %s factor is %s for tenant '%s'. Return a finite number above zero."
                    .formatted(name, value, pool.rows.keys[row]));
        }
        return value;
    }

    private static double finite(double value) {
        return Double.isInfinite(value) ? Math.copySign(Double.MAX_VALUE, value) : value;
    }
}
