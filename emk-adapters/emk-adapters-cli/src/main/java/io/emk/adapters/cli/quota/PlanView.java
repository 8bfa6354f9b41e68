package io.emk.adapters.cli.quota;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.files.internal.report.Chart;
import io.emk.adapters.files.internal.report.Report;
import io.emk.adapters.files.internal.report.Table;
import io.emk.model.policy.quota.QuotaExplanation;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.TenantQuota;
import io.emk.model.policy.quota.TenantQuota.QuotaReason;
import io.emk.model.types.Resources;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A plan for people: tenants by rank and totals by resource, on a terminal or as a page. */
final class PlanView {
    private static final int CHARTED_TENANTS = 20;

    /** A tenant's quota, with the parts that take work to get, and that several cells need. */
    record Row(TenantQuota quota, Resources target, Map<String, String> boundBy) {
        static Table<Row> table(List<TenantQuota> quotas) {
            return Table.of(
                    quotas.size(),
                    i -> new Row(
                            quotas.get(i),
                            quotas.get(i).target(),
                            bounds(quotas.get(i).reasons())));
        }

        static Map<String, String> bounds(List<QuotaReason> reasons) {
            Map<String, String> bounds = new LinkedHashMap<>();
            reasons.forEach(
                    reason -> bounds.put(reason.resource(), reason.bound().label()));
            return bounds;
        }
    }

    private final QuotaPlan plan;
    private final List<String> resources;
    private final List<TenantQuota> leaves;

    PlanView(QuotaPlan plan) {
        this.plan = plan;
        resources = plan.tenants().get(0).target().names();
        leaves = leaves(plan);
    }

    static List<TenantQuota> leaves(QuotaPlan plan) {
        return plan.tenants().stream().filter(quota -> !quota.isGroup()).toList();
    }

    static Table<QuotaPlan.Eviction> evictions(QuotaPlan plan) {
        return Table.of(plan.evictions())
                .column("EVICTS", it -> it.namespace() + "/" + it.pod().name())
                .field("namespace", QuotaPlan.Eviction::namespace)
                .field("pod", it -> it.pod().name())
                .both("OF", "tenant", it -> it.tenant().id())
                .both("FOR", "claimant", QuotaPlan.Eviction::claimant)
                .both("WHY", "reason", QuotaPlan.Eviction::reason);
    }

    void printTables(Console console) {
        console.print(tenants());
        console.println("");
        console.print(totals());
        if (!plan.evictions().isEmpty()) {
            console.println("");
            console.print(evictions(plan));
        }
    }

    Report report(Optional<QuotaExplanation> explanation, List<String> warnings) {
        Report report = new Report("Quota plan").figure("tenants", Integer.toString(leaves.size()));
        Resources allocated = sum(TenantQuota::target);
        resources.forEach(resource -> report.figure(resource + " allocated", Amounts.readable(resource, allocated)));
        report.warnings(warnings).table(totals());
        if (!plan.evictions().isEmpty()) {
            report.heading("Evictions").table(evictions(plan));
        }
        explanation.ifPresent(it -> {
            report.heading("Why " + it.quota().id() + " gets its quota");
            it.lines().stream().filter(line -> !line.isBlank()).forEach(report::text);
        });
        report.heading("Requests against quotas");
        resources.forEach(resource -> report.chart(chart(resource)));
        return report.heading("Tenants by rank").table(tenants());
    }

    private Chart chart(String resource) {
        List<TenantQuota> largest = leaves.stream()
                .sorted(Comparator.comparingLong(quota -> -quota.target().get(resource)))
                .limit(CHARTED_TENANTS)
                .toList();
        String title =
                resource + (largest.size() < leaves.size() ? ": the %d largest quotas".formatted(largest.size()) : "");
        Function<Resources, Double> height = amounts -> Amounts.onAxis(resource, (double) amounts.get(resource));
        Chart chart = Chart.bars(
                        title,
                        Amounts.axisLabel(resource),
                        largest.stream().map(TenantQuota::id).toList())
                .series("quota", largest, it -> height.apply(it.target()))
                .series("request", largest, it -> height.apply(it.tenant().requests()));
        boolean anyUse = largest.stream().anyMatch(it -> it.observation().used().get(resource) > 0);
        return anyUse
                ? chart.series(
                        "in use", largest, it -> height.apply(it.observation().used()))
                : chart;
    }

    // The sort is stable, so ties stay in id order. Parents come last.
    private Table<Row> tenants() {
        Table<Row> table = Row.table(plan.tenants().stream()
                        .sorted(Comparator.comparingInt(quota -> quota.isGroup() ? Integer.MAX_VALUE : quota.rank()))
                        .toList())
                .column("RANK", unlessParent(TenantQuota::rank))
                .column("TENANT", it -> it.quota.id());
        if (leaves.size() < plan.tenants().size()) {
            table.column("PARENT", it -> it.quota.tenant().parent().orElse(""));
        }
        table.column("SCORE", unlessParent(it -> Table.decimal(it.score(), 4)));
        for (String resource : resources) {
            table.column(
                            heading(resource) + " REQUEST",
                            unlessParent(
                                    it -> Amounts.readable(resource, it.tenant().requests())))
                    .column("QUOTA", it -> Amounts.readable(resource, it.target))
                    .column("BOUND BY", it -> it.boundBy.get(resource));
        }
        return table;
    }

    private static Table.Cell<Row> unlessParent(Table.Cell<TenantQuota> cell) {
        return row -> row.quota.isGroup() ? null : cell.of(row.quota);
    }

    /** Gives GPU for nvidia.com/gpu, unless the pool also has another maker's. */
    private String heading(String resource) {
        String brief = resource.substring(resource.indexOf('/') + 1);
        long alike = resources.stream()
                .filter(other -> ("/" + other).endsWith("/" + brief))
                .count();
        return (alike > 1 ? resource : brief).toUpperCase(Locale.ROOT);
    }

    private Table<String> totals() {
        Resources capacity = plan.snapshot().capacity();
        Resources requested = sum(quota -> quota.tenant().requests());
        Resources used = sum(quota -> quota.observation().used());
        Resources allocated = sum(TenantQuota::target);
        return Table.of(resources)
                .column("RESOURCE", resource -> resource)
                .column("CAPACITY", resource -> capacity.has(resource) ? Amounts.readable(resource, capacity) : null)
                .column("REQUESTED", resource -> Amounts.readable(resource, requested))
                .column("IN USE", resource -> Amounts.readable(resource, used))
                .column("ALLOCATED", resource -> Amounts.readable(resource, allocated));
    }

    private Resources sum(Function<TenantQuota, Resources> amounts) {
        return leaves.stream().map(amounts).reduce(Resources.NONE, Resources::plus);
    }
}
