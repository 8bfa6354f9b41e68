package io.emk.model.policy.quota;

import io.emk.model.types.ResourceUnit;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantMetrics;
import io.emk.model.types.tenant.TenantObservation;
import io.emk.topsis.FairnessComposite;
import io.emk.topsis.QosComposite;
import io.emk.topsis.Ranking;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Builds the decision matrix from declared values and dynamic factors (algorithms 3.2 and 3.3), and scores it. */
final class TenantScores {
    private static final double GROUP_SCORE = 0.5;

    private final QuotaSettings settings;
    private final QuotaSnapshot snapshot;
    private final TenantColumns declared;
    private final QuotaState state;
    private final double[] shares;
    private final int[] rows;
    private final Cursor cursor = new Cursor();
    private double[][] targets = {};
    private double[] qos = {};

    TenantScores(
            QuotaSettings settings,
            QuotaSnapshot snapshot,
            TenantColumns declared,
            QuotaState state,
            double[] dominantShares) {
        this.declared = declared;
        this.settings = settings;
        this.snapshot = snapshot;
        this.state = state;
        shares = dominantShares;
        rows = snapshot.tree.leaves;
    }

    /** Returns the largest fraction of any one resource that each tenant uses. */
    static double[] dominantShares(QuotaSnapshot snapshot, Demands[] demands) {
        double[] shares = new double[snapshot.size()];
        for (Demands each : demands) {
            long capacity = snapshot.capacity().get(each.resource);
            for (int i = 0; i < shares.length && capacity > 0; i++) {
                shares[i] = Math.max(shares[i], Math.min(1, (double) each.used[i] / capacity));
            }
        }
        return shares;
    }

    /** Returns the matrix of the tenants that are not groups, with a column for each criterion. */
    double[][] matrix() {
        List<ScoringCriterion> criteria = settings.scoring().criteria();
        double[][] columns = new double[criteria.size()][];
        double[] workload = {};
        for (int c = 0; c < columns.length; c++) {
            String name = criteria.get(c).name();
            columns[c] = switch (name) {
                case ScoringCriterion.PRIORITY -> priorities();
                case ScoringCriterion.LATENCY -> targets()[0];
                case ScoringCriterion.THROUGHPUT -> targets()[1];
                case ScoringCriterion.AVAILABILITY -> targets()[2];
                case ScoringCriterion.QOS -> qos();
                case ScoringCriterion.FAIRNESS -> fairness();
                default -> {
                    workload = workload.length == 0 ? workloads() : workload;
                    yield requests(name, workload);
                }
            };
        }
        return columns;
    }

    /** Returns a score for every tenant of the snapshot, groups included. */
    static double[] scores(Scoring scoring, QuotaSnapshot snapshot, double[][] matrix) {
        double[] scored = scoring.topsis().score(matrix);
        if (snapshot.tree.isFlat()) {
            return scored;
        }
        double[] scores = new double[snapshot.size()];
        Arrays.fill(scores, GROUP_SCORE);
        for (int row = 0; row < scored.length; row++) {
            scores[snapshot.tree.leaves[row]] = scored[row];
        }
        return scores;
    }

    /** Returns the same scores with ranks and explanations, which a plan needs only when asked. */
    static Ranking ranking(Scoring scoring, QuotaSnapshot snapshot, double[][] matrix) {
        List<String> ids = Arrays.stream(snapshot.tree.leaves)
                .mapToObj(i -> snapshot.ids[i])
                .toList();
        return scoring.topsis().rank(ids, matrix);
    }

    static boolean isStale(TenantMetrics metrics, Instant now, QuotaSettings settings) {
        return Duration.between(metrics.measuredAt(), now).compareTo(settings.metricsMaxAge()) > 0;
    }

    private double[] workloads() {
        double[] factors = new double[rows.length];
        Arrays.setAll(factors, row -> factor("workload", settings.workloadFactor(), row));
        return factors;
    }

    private double[] requests(String resource, double[] workload) {
        double perQuantity = ResourceUnit.of(resource) == ResourceUnit.MILLICORES ? 1000 : 1;
        double[] column = new double[rows.length];
        for (int row = 0; row < rows.length; row++) {
            column[row] = snapshot.tenants[rows[row]].requests().get(resource) / perQuantity * workload[row];
        }
        return column;
    }

    private double[] priorities() {
        double[] column = new double[rows.length];
        for (int row = 0; row < rows.length; row++) {
            double stated = declared.priority[rows[row]];
            double factor = factor("priority", settings.priorityFactor(), row);
            // A plain product would never lift the default priority, zero.
            double lift = factor > 1 ? Math.max(1, Math.abs(stated)) : Math.abs(stated);
            column[row] = finite(stated + (factor - 1) * lift);
        }
        return column;
    }

    private double[][] targets() {
        if (targets.length == 0) {
            QosComposite scale = settings.qos();
            targets = new double[3][rows.length];
            for (int row = 0; row < rows.length; row++) {
                int i = rows[row];
                double tighter = factor("performance", settings.performanceFactor(), row);
                targets[0][row] = Double.isNaN(declared.latency[i])
                        ? scale.loosestLatency()
                        : finite(declared.latency[i] / tighter);
                targets[1][row] = Double.isNaN(declared.throughput[i])
                        ? scale.loosestThroughput()
                        : finite(declared.throughput[i] * tighter);
                targets[2][row] = Double.isNaN(declared.availability[i])
                        ? scale.loosestAvailability()
                        : tighterAvailability(declared.availability[i], tighter);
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
            for (int row = 0; row < rows.length; row++) {
                qos[row] = settings.qos().of(parts[0][row], parts[1][row], parts[2][row]);
            }
        }
        return qos;
    }

    private double[] fairness() {
        double[] composite = qos();
        double[] entitled = entitlements();
        double[] column = new double[rows.length];
        for (int row = 0; row < rows.length; row++) {
            int i = rows[row];
            column[row] = settings.fairness()
                    .of(
                            composite[row],
                            FairnessComposite.balance(shares[i]),
                            FairnessComposite.equity(entitled[i], state.averageShare[i]));
        }
        return column;
    }

    /** Returns the fraction of the pool that weights alone would give each tenant. */
    private double[] entitlements() {
        TenantTree tree = snapshot.tree;
        double[] entitled = new double[snapshot.size()];
        for (int g = -1; g < tree.groups.length; g++) {
            int[] children = tree.childrenOf(g < 0 ? TenantTree.POOL : tree.groups[g]);
            double total = 0;
            for (int child : children) {
                total += declared.weight[child];
            }
            double ofParent = g < 0 ? 1 : entitled[tree.groups[g]];
            for (int child : children) {
                entitled[child] = declared.weight[child] / total * ofParent;
            }
        }
        return entitled;
    }

    private double factor(String name, DynamicFactor factor, int row) {
        cursor.index = rows[row];
        double value = factor.of(cursor);
        if (!(value > 0 && value <= Double.MAX_VALUE)) {
            throw new IllegalArgumentException("The %s factor is %s for tenant '%s'. Return a finite number above zero."
                    .formatted(name, value, snapshot.ids[rows[row]]));
        }
        return value;
    }

    private static double finite(double value) {
        return Double.isInfinite(value) ? Math.copySign(Double.MAX_VALUE, value) : value;
    }

    private final class Cursor implements DynamicFactor.Live {
        private int index;

        @Override
        public Tenant tenant() {
            return snapshot.tenants[index];
        }

        @Override
        public TenantObservation observation() {
            return snapshot.observations[index];
        }

        @Override
        public Optional<TenantMetrics> freshMetrics() {
            Optional<TenantMetrics> metrics =
                    declared.measured[index] ? observation().metrics() : Optional.empty();
            return metrics.isEmpty() || isStale(metrics.get(), snapshot.now(), settings) ? Optional.empty() : metrics;
        }

        @Override
        public Duration blockedFor() {
            long since = state.blockedSince[index];
            return since == QuotaState.NOT_BLOCKED
                    ? Duration.ZERO
                    : Duration.ofMillis(snapshot.now().toEpochMilli() - since);
        }
    }
}
