package io.emk.model.policy.quota;

import io.emk.model.policy.quota.internal.explain.Story;
import io.emk.topsis.Explanation;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Why one tenant got its quota, and what would raise it. */
public final class QuotaExplanation {
    private final QuotaPlan plan;
    private final int row;

    QuotaExplanation(QuotaPlan plan, int row) {
        this.plan = plan;
        this.row = row;
    }

    /** Returns the tenant's part of the plan. */
    public TenantQuota quota() {
        return plan.tenants().get(row);
    }

    /** Returns each criterion's part in the score, after the dynamic factors; empty for a parent. */
    public Optional<Explanation> score() {
        int place = Arrays.binarySearch(plan.snapshot().rows.scored, row);
        return place < 0 ? Optional.empty() : Optional.of(plan.ranking().explain(place));
    }

    /** Returns the explanation as lines for a person. Their wording can change between releases. */
    public List<String> lines() {
        return Stream.concat(
                        Story.ofTenant(plan.division, row, plan.ranking(), score()).stream(),
                        quota().obstacles().stream())
                .toList();
    }

    @Override
    public String toString() {
        return String.join("\n", lines());
    }
}
