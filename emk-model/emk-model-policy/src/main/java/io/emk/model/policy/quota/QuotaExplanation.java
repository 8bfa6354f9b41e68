package io.emk.model.policy.quota;

import io.emk.model.types.Quantities;
import io.emk.topsis.Explanation;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Why one tenant got its quota, and what would raise it. */
public final class QuotaExplanation {
    private final QuotaPlan plan;
    private final Allocation allocation;
    private final int i;

    QuotaExplanation(QuotaPlan plan, Allocation allocation, int index) {
        this.plan = plan;
        this.allocation = allocation;
        i = index;
    }

    /** Returns the tenant's part of the plan. */
    public TenantQuota quota() {
        return plan.tenants().get(i);
    }

    /** Returns each criterion's part in the score, after the dynamic factors; empty for a parent. */
    public Optional<Explanation> score() {
        TenantTree tree = allocation.snapshot.tree;
        return tree.isGroup(i) ? Optional.empty() : Optional.of(plan.ranking().explain(tree.rowOf(i)));
    }

    /** Returns the explanation as lines for a person. Their wording can change between releases. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        describeScore(lines);
        for (int r = 0; r < allocation.demands.length; r++) {
            Reasons reasons = new Reasons(allocation, r, i);
            lines.add("");
            lines.add(reasons.reason().text() + ".");
            if (allocation.isFairShare()) {
                describeTiers(lines, allocation.demands[r], allocation.shares[r]);
            }
            lines.add("  What would raise it: " + reasons.remedy() + ".");
        }
        return List.copyOf(lines);
    }

    private void describeScore(List<String> lines) {
        TenantQuota quota = quota();
        Optional<Explanation> score = score();
        if (score.isEmpty()) {
            lines.add(quota.id() + " groups other tenants, so it scores 0.5.");
        } else {
            lines.add(String.format(
                    Locale.ROOT,
                    "%s scores %.4f, which ranks %d of %d.",
                    quota.id(),
                    quota.score(),
                    quota.rank(),
                    plan.ranking().size()));
            for (Explanation.Part part : score.get().parts()) {
                lines.add(String.format(
                        Locale.ROOT,
                        "  %-13s %s (best %s, worst %s)",
                        part.criterion().name(),
                        brief(part.value()),
                        brief(part.ideal()),
                        brief(part.antiIdeal())));
            }
            score.get().parts().stream()
                    .filter(part -> part.toIdeal() > 0)
                    .max(Comparator.comparingDouble(Explanation.Part::toIdeal))
                    .ifPresent(part ->
                            lines.add("  It loses most on " + part.criterion().name() + "."));
        }
        if (allocation.isFairShare()) {
            double weight = quota.tenant().weight();
            lines.add("Its share weight is %s: weight %s x (1 + %s x score)."
                    .formatted(
                            brief(FairShare.shareWeight(allocation.settings, weight, quota.score())),
                            brief(weight),
                            brief(allocation.settings.scoreBoost())));
        }
    }

    private void describeTiers(List<String> lines, Demands demands, Shares shares) {
        String[] tiers = {"in use", "min", "live demand", "request", "headroom"};
        long[] claimed = {demands.used[i], demands.min[i], demands.live[i], demands.request[i]};
        long afterUse = Math.min(demands.used[i], shares.live[i]);
        long afterFloor = Math.min(Math.max(afterUse, demands.min[i]), shares.live[i]);
        long[] reached = {afterUse, afterFloor, shares.live[i], shares.firm[i], shares.target[i]};
        for (int tier = 0; tier < tiers.length; tier++) {
            boolean ownClaim = tier < claimed.length && !quota().isGroup();
            lines.add(String.format(
                    Locale.ROOT,
                    "  %-13s %-14s so far %s",
                    tiers[tier],
                    ownClaim ? Quantities.format(demands.resource, claimed[tier]) : "",
                    Quantities.format(demands.resource, reached[tier])));
        }
    }

    private static String brief(double value) {
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(6)).stripTrailingZeros();
        return Math.abs(rounded.scale()) < 15 ? rounded.toPlainString() : rounded.toString();
    }

    @Override
    public String toString() {
        return String.join("\n", lines());
    }
}
