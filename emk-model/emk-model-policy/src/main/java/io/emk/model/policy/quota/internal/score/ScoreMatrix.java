package io.emk.model.policy.quota.internal.score;

import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.Tree;
import io.emk.model.policy.quota.internal.score.Criteria.Factor;
import io.emk.model.types.ResourceUnit;
import io.emk.model.types.tenant.Qos;
import io.emk.model.types.tenant.Tenant;
import io.emk.topsis.FairnessComposite;
import io.emk.topsis.QosComposite;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;

/** Builds the decision matrix from declared values and dynamic factors (the dissertation's algorithms 3.2 and 3.3). */
final class ScoreMatrix {
    private final Pool pool;
    private final Criteria criteria;
    private final Usage usage;
    private final double[] statedWeights;
    private final int[] rows;
    // Several criteria may need these, so each is made once, when first needed.
    private double[] workloads = {};
    private double[][] targets = {};
    private double[] qos = {};

    private ScoreMatrix(Pool pool, Criteria criteria, Usage usage, double[] statedWeights) {
        this.pool = pool;
        this.criteria = criteria;
        this.usage = usage;
        this.statedWeights = statedWeights;
        rows = pool.rows.scored;
    }

    /** Returns a column for each criterion, over the tenants that are scored. */
    static double[][] of(Pool pool, Criteria criteria, Usage usage, double[] statedWeights) {
        ScoreMatrix matrix = new ScoreMatrix(pool, criteria, usage, statedWeights);
        return criteria.names().stream().map(matrix::column).toArray(double[][]::new);
    }

    private double[] column(String name) {
        ToDoubleFunction<Tenant> own = criteria.own().get(name);
        if (own != null) {
            return ownColumn(name, own);
        }
        return switch (name) {
            case Criteria.PRIORITY -> priorities();
            case Criteria.LATENCY -> targets()[0];
            case Criteria.THROUGHPUT -> targets()[1];
            case Criteria.AVAILABILITY -> targets()[2];
            case Criteria.QOS -> qos();
            case Criteria.FAIRNESS -> fairness();
            default -> requests(name);
        };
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
        if (workloads.length == 0) {
            workloads = new double[rows.length];
            Arrays.setAll(workloads, i -> factor("workload", criteria.workload(), rows[i]));
        }
        double perQuantity = ResourceUnit.of(resource) == ResourceUnit.MILLICORES ? 1000 : 1;
        double[] column = new double[rows.length];
        Arrays.setAll(column, i -> pool.rows.tenant(rows[i]).requests().get(resource) / perQuantity * workloads[i]);
        return column;
    }

    private double[] priorities() {
        double[] column = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            double stated = pool.rows.tenant(rows[i]).priority();
            double factor = factor("priority", criteria.priority(), rows[i]);
            // A plain product would never lift the default priority, zero.
            double lift = factor > 1 ? Math.max(1, Math.abs(stated)) : Math.abs(stated);
            column[i] = finite(stated + (factor - 1) * lift);
        }
        return column;
    }

    private double[][] targets() {
        if (targets.length == 0) {
            QosComposite scale = criteria.qos();
            targets = new double[3][rows.length];
            for (int i = 0; i < rows.length; i++) {
                Qos stated = pool.rows.tenant(rows[i]).qos();
                double latency = stated.latency().orElse(Double.NaN);
                double throughput = stated.throughput().orElse(Double.NaN);
                double availability = stated.availability().orElse(Double.NaN);
                double tighter = factor("performance", criteria.performance(), rows[i]);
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
        if (qos.length == 0) {
            double[][] parts = targets();
            qos = new double[rows.length];
            for (int i = 0; i < rows.length; i++) {
                qos[i] = criteria.qos().of(parts[0][i], parts[1][i], parts[2][i]);
            }
        }
        return qos;
    }

    private double[] fairness() {
        double[] composite = qos();
        double[] entitled = entitlements();
        double[] column = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            int row = rows[i];
            column[i] = criteria.fairness()
                    .of(
                            composite[i],
                            FairnessComposite.balance(usage.share()[row]),
                            FairnessComposite.equity(entitled[row], usage.averageShare()[row]));
        }
        return column;
    }

    /** Returns the fraction of the pool that stated weights alone would give each row. */
    private double[] entitlements() {
        Tree tree = pool.tree;
        double[] entitled = new double[pool.size()];
        for (int g = -1; g < tree.groups.length; g++) {
            int[] children = tree.childrenOf(g < 0 ? Tree.POOL : tree.groups[g]);
            double total = 0;
            for (int child : children) {
                total += statedWeights[child];
            }
            double ofParent = g < 0 ? 1 : entitled[tree.groups[g]];
            for (int child : children) {
                entitled[child] = statedWeights[child] / total * ofParent;
            }
        }
        return entitled;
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
