package io.emk.model.policy.quota.internal.explain;

import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.divide.Allotment;
import io.emk.model.policy.quota.internal.divide.Division;
import io.emk.model.policy.quota.internal.takeback.Victim;
import io.emk.model.types.tenant.TenantObservation.RunningPod;
import io.emk.topsis.Explanation;
import io.emk.topsis.Ranking;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Tells a person how one tenant came by its target, and why a pod is to be evicted. */
public final class Story {
    private Story() {}

    /** Takes the tenant's part in the ranking, unless it is a parent. */
    public static List<String> ofTenant(Division division, int row, Ranking ranking, Optional<Explanation> score) {
        List<String> lines = new ArrayList<>();
        Pool pool = division.pool();
        String id = pool.rows.keys[row];
        double closeness = division.claims().scores().scores()[row];
        if (score.isEmpty()) {
            lines.add(String.format(
                    Locale.ROOT, "%s groups other tenants, so it scores their weighted mean, %.4f.", id, closeness));
        } else {
            lines.add(String.format(
                    Locale.ROOT,
                    "%s scores %.4f, which ranks %d of %d.",
                    id,
                    closeness,
                    ranking.rank(Arrays.binarySearch(pool.rows.scored, row)),
                    ranking.size()));
            describeParts(lines, score.get());
        }
        if (pool.rules.fairShare()) {
            double weight = pool.rows.tenant(row).weight();
            lines.add("Its share weight is %s: weight %s x (1 + %s x score)."
                    .formatted(
                            brief(weight == 0 ? 0 : division.claims().scores().weights()[row]),
                            brief(weight),
                            brief(pool.rules.scoreBoost())));
        }
        for (int r = 0; r < pool.columns.length; r++) {
            Reason reason = Reason.of(division, r, row);
            lines.add("");
            lines.add(reason.text() + ".");
            if (pool.rules.fairShare()) {
                describeTiers(lines, reason);
            }
            lines.add("  What would raise it: " + reason.remedy() + ".");
        }
        return lines;
    }

    public static String ofEviction(Division division, Victim victim) {
        Pool pool = division.pool();
        Column column = pool.columns[victim.resource()];
        RunningPod pod = victim.pod();
        String whyThisPod = pod.control() == RunningPod.Control.BARE
                ? "no pod with a controller could go instead"
                : pod.ready() ? "it is the newest of the lowest priority that may go and is needed" : "it is not ready";
        return "Tenant '%s' uses %s %s, above its share of %s, while blocked pods wait within another tenant's %s. This pod goes because %s."
                .formatted(
                        pool.rows.tenant(victim.leaf()).id(),
                        column.format(column.used[victim.leaf()]),
                        column.resource,
                        column.format(division.of(victim.resource()).share()[victim.leaf()]),
                        victim.withinFloor() ? "floor" : "share",
                        whyThisPod);
    }

    private static void describeParts(List<String> lines, Explanation score) {
        for (Explanation.Part part : score.parts()) {
            lines.add(String.format(
                    Locale.ROOT,
                    "  %-13s %s (best %s, worst %s)",
                    part.criterion().name(),
                    brief(part.value()),
                    brief(part.ideal()),
                    brief(part.antiIdeal())));
        }
        score.parts().stream()
                .filter(part -> part.toIdeal() > 0)
                .max(Comparator.comparingDouble(Explanation.Part::toIdeal))
                .ifPresent(part ->
                        lines.add("  It loses most on " + part.criterion().name() + "."));
    }

    private static void describeTiers(List<String> lines, Reason reason) {
        int row = reason.row();
        Column column = reason.division().pool().columns[reason.r()];
        Allotment allotment = reason.division().of(reason.r());
        String[] tiers = {"in use", "min", "live demand", "request", "headroom"};
        long[] claimed = {column.used[row], column.min[row], reason.live(), column.request[row]};
        long granted = allotment.granted()[row];
        long afterUse = Math.min(column.used[row], granted);
        long afterFloor = Math.min(Math.max(afterUse, column.min[row]), granted);
        long[] reached = {
            afterUse, afterFloor, granted, allotment.firm()[row], allotment.target()[row]
        };
        for (int tier = 0; tier < tiers.length; tier++) {
            boolean ownClaim =
                    tier < claimed.length && !reason.division().pool().rows.isParent(row);
            lines.add(String.format(
                    Locale.ROOT,
                    "  %-13s %-14s so far %s",
                    tiers[tier],
                    ownClaim ? column.format(claimed[tier]) : "",
                    column.format(reached[tier])));
        }
    }

    private static String brief(double value) {
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(6)).stripTrailingZeros();
        return Math.abs(rounded.scale()) < 15 ? rounded.toPlainString() : rounded.toString();
    }
}
