package io.emk.model.policy.quota;

import io.emk.model.policy.quota.internal.score.Criteria;
import io.emk.model.types.Resources;
import io.emk.topsis.Criterion;
import io.emk.topsis.Normalization;
import io.emk.topsis.Topsis;
import java.util.ArrayList;
import java.util.List;

/** The criteria that tenants are scored on, and how their columns are normalised. Immutable. */
public final class Scoring {
    /**
     * Priority, QoS and fairness, weighted 2:1:1, on fixed scales. A larger request never raises a score, and no
     * tenant's extreme value reorders the others.
     */
    public static final Scoring DEFAULT = of(List.of(
            ScoringCriterion.of(Criteria.PRIORITY, 2),
            ScoringCriterion.of(Criteria.QOS, 1),
            ScoringCriterion.of(Criteria.FAIRNESS, 1)));

    private static final List<String> DISSERTATION_COLUMNS = List.of(
            Resources.CPU,
            Resources.MEMORY,
            Resources.DISK,
            Criteria.PRIORITY,
            Criteria.LATENCY,
            Criteria.THROUGHPUT,
            Criteria.AVAILABILITY);

    private final List<ScoringCriterion> criteria;
    private final Topsis topsis;

    private Scoring(List<ScoringCriterion> criteria, Normalization normalization) {
        this.criteria = List.copyOf(criteria);
        Topsis.Builder builder = Topsis.builder().normalization(normalization);
        for (ScoringCriterion criterion : criteria) {
            Criterion column =
                    normalization == Normalization.FIXED ? criterion.withNaturalBounds() : criterion.asStated();
            if (column.isBounded() != (normalization == Normalization.FIXED)) {
                throw new IllegalArgumentException(
                        column.isBounded()
                                ? "Criterion '%s' has bounds, which only fixed normalization uses. Remove them, or use fixed."
                                        .formatted(column.name())
                                : "Criterion '%s' has no min and max, which fixed scales need. Give it both, or give no criterion any."
                                        .formatted(column.name()));
            }
            builder.add(column);
        }
        topsis = builder.build();
    }

    /**
     * Scores on the given criteria. The scales are fixed if any has stated bounds, or if all have natural ones
     * (priority 0 to 10; qos and fairness 0 to 1). Otherwise the normalisation is {@code vector}.
     *
     * @throws IllegalArgumentException if there is none, one is repeated, all weigh zero, or only some have bounds
     */
    public static Scoring of(List<ScoringCriterion> criteria) {
        boolean fixed = criteria.stream().anyMatch(each -> each.asStated().isBounded())
                || criteria.stream().allMatch(each -> each.withNaturalBounds().isBounded());
        return new Scoring(criteria, fixed ? Normalization.FIXED : Normalization.VECTOR);
    }

    /**
     * Scores on the dissertation's matrix, with {@code vector} normalisation.
     *
     * @param weights for cpu, memory, disk, priority, latency, throughput and availability
     * @throws IllegalArgumentException unless there are seven, none negative and not all zero
     */
    public static Scoring dissertation(double... weights) {
        if (weights.length != DISSERTATION_COLUMNS.size()) {
            throw new IllegalArgumentException("There are %d weights for 7 columns. Give one each for %s."
                    .formatted(weights.length, String.join(", ", DISSERTATION_COLUMNS)));
        }
        List<ScoringCriterion> criteria = new ArrayList<>();
        for (int i = 0; i < weights.length; i++) {
            criteria.add(ScoringCriterion.of(DISSERTATION_COLUMNS.get(i), weights[i]));
        }
        return new Scoring(criteria, Normalization.VECTOR);
    }

    /**
     * Returns the same criteria under another normalisation.
     *
     * @throws IllegalArgumentException if it is fixed and a criterion lacks bounds, or is not and one states them
     */
    public Scoring withNormalization(Normalization normalization) {
        return new Scoring(criteria, normalization);
    }

    /**
     * Returns these criteria and one more.
     *
     * @throws IllegalArgumentException if its name is taken, or it has bounds where the others have none, or the reverse
     */
    public Scoring and(ScoringCriterion criterion) {
        List<ScoringCriterion> all = new ArrayList<>(criteria);
        all.add(criterion);
        return new Scoring(all, normalization());
    }

    /** Returns the criteria. */
    public List<ScoringCriterion> criteria() {
        return criteria;
    }

    /** Returns the normalisation. */
    public Normalization normalization() {
        return topsis.normalization();
    }

    Topsis topsis() {
        return topsis;
    }

    @Override
    public String toString() {
        return topsis.toString();
    }
}
