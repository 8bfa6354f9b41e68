package io.emk.bench.decision;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.quota.QuotaTraces;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSettings.Reclaim;
import io.emk.model.replay.internal.quota.PolicyOutcome;
import io.emk.model.replay.internal.quota.PolicyOutcome.Measures;
import io.emk.model.replay.internal.quota.QuotaReplay;
import io.emk.model.replay.internal.quota.QuotaTrace;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * Replays a trace as jobs under each {@code reclaim}, with floors that add up to 80% of the capacity, by each tenant's
 * mean demand. It prints rows of the table in docs/quota-replay.md.
 */
public final class ReclaimStudy {
    private static final double FLOORS = 0.8;

    private ReclaimStudy() {}

    /** Takes a trace, and the pool's number of CPUs. */
    public static void main(String[] args) {
        if (args.length != 2) {
            System.err.println("Usage: emk-bench/run reclaim TRACE CPUS");
            System.exit(2);
        }
        Resources capacity = Resources.parse("cpu=" + args[1]);
        QuotaTrace trace = QuotaTraces.read(Input.read(Path.of(args[0]), System.err::println), capacity.names());
        Map<String, Double> demand = new QuotaReplay(trace, capacity).meanDemand();
        double scale = FLOORS
                * capacity.get(Resources.CPU)
                / demand.values().stream().mapToDouble(each -> each).sum();
        List<Tenant> tenants = demand.entrySet().stream()
                .map(each -> Tenant.builder(each.getKey())
                        .min(Resources.of(Resources.CPU, (long) (scale * each.getValue())))
                        .build())
                .toList();
        Function<Reclaim, QuotaReplay> replay = reclaim -> new QuotaReplay(
                trace, capacity, QuotaSettings.builder().reclaim(reclaim).build(), tenants, true);

        System.out.println(
                "| Policy | `served` | Mean wait | `floorWaitSeconds` | `evictions` | `lostWork`, CPU hours |\n|---|---|---|---|---|---|");
        Measures hold = print("Hold", replay.apply(Reclaim.HOLD).run("emk"));
        print("Attrition", replay.apply(Reclaim.ATTRITION).run("emk"));
        Measures evict = print("Evict", replay.apply(Reclaim.EVICT).run("emk"));
        Measures free = print("no-quotas", replay.apply(Reclaim.HOLD).run("no-quotas"));
        System.out.printf(
                Locale.ROOT,
                "%nEvict closes %.1f%% of the gap in served, and %.1f%% of that in mean wait.%n",
                100 * (evict.served() - hold.served()) / (free.served() - hold.served()),
                100
                        * (evict.meanWaitSeconds() - hold.meanWaitSeconds())
                        / (free.meanWaitSeconds() - hold.meanWaitSeconds()));
    }

    private static Measures print(String name, PolicyOutcome outcome) {
        Measures measures = outcome.measures();
        System.out.printf(
                Locale.ROOT,
                "| `%s` | %.4f | %,.0f s | %,.0f | %,d | %,.0f |%n",
                name,
                measures.served(),
                measures.meanWaitSeconds(),
                measures.floorWaitSeconds(),
                measures.evictions(),
                measures.lostWork() / 3600);
        return measures;
    }
}
