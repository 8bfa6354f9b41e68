package io.emk.adapters.cli.quota;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.Table;
import io.emk.adapters.files.internal.report.Chart;
import io.emk.adapters.files.internal.report.Report;
import io.emk.model.policy.quota.QuotaExplanation;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.TenantQuota;
import io.emk.model.policy.quota.TenantQuota.QuotaReason;
import io.emk.model.types.Resources;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** A plan for people: tenants by rank and totals by resource, on a terminal or as a page. */
final class PlanView {
    private static final int CHARTED_TENANTS = 20;
    private static final List<String> TOTALS = List.of("RESOURCE", "CAPACITY", "REQUESTED", "IN USE", "ALLOCATED");

    private static final List<String> EVICTIONS = List.of("EVICTS", "OF", "FOR", "WHY");

    private final QuotaPlan plan;
    private final List<String> resources;
    private final boolean hasParents;

    PlanView(QuotaPlan plan) {
        this.plan = plan;
        resources = plan.tenants().get(0).target().names();
        hasParents = plan.tenants().stream().anyMatch(TenantQuota::isGroup);
    }

    void printTables(Console console) {
        List<List<Object>> rows = rows();
        console.print(Table.of(headings()).rows(rows.size(), rows::get));
        console.println("");
        List<List<String>> totals = totals();
        console.print(Table.of(TOTALS).rows(totals.size(), totals::get));
        List<List<String>> evictions = evictions();
        if (!evictions.isEmpty()) {
            console.println("");
            console.print(Table.of(EVICTIONS).rows(evictions.size(), evictions::get));
        }
    }

    Report report(Optional<QuotaExplanation> explanation, List<String> warnings) {
        List<TenantQuota> leaves =
                plan.tenants().stream().filter(quota -> !quota.isGroup()).toList();
        Report report = Report.titled("Quota plan").figure("tenants", Integer.toString(leaves.size()));
        Resources allocated = sum(TenantQuota::target);
        resources.forEach(resource ->
                report.figure(resource + " allocated", Amounts.readable(resource, allocated.get(resource))));
        report.warnings(warnings).table(TOTALS, totals());
        if (!plan.evictions().isEmpty()) {
            report.heading("Evictions").table(EVICTIONS, evictions());
        }
        explanation.ifPresent(it -> {
            report.heading("Why " + it.quota().id() + " gets its quota");
            it.lines().stream().filter(line -> !line.isBlank()).forEach(report::text);
        });
        report.heading("Requests against quotas");
        resources.forEach(resource -> report.chart(chart(resource, leaves)));
        return report.heading("Tenants by rank").table(headings(), rows());
    }

    private static Chart chart(String resource, List<TenantQuota> leaves) {
        List<TenantQuota> largest = leaves.stream()
                .sorted(Comparator.comparingLong(quota -> -quota.target().get(resource)))
                .limit(CHARTED_TENANTS)
                .toList();
        Function<Function<TenantQuota, Resources>, double[]> bars = amounts -> largest.stream()
                .mapToDouble(quota ->
                        Amounts.onAxis(resource, (double) amounts.apply(quota).get(resource)))
                .toArray();
        String title =
                resource + (largest.size() < leaves.size() ? ": the %d largest quotas".formatted(largest.size()) : "");
        Chart chart = Chart.bars(
                        title,
                        Amounts.axisLabel(resource),
                        largest.stream().map(TenantQuota::id).toList())
                .series("quota", bars.apply(TenantQuota::target))
                .series("request", bars.apply(quota -> quota.tenant().requests()));
        boolean anyUse =
                largest.stream().anyMatch(quota -> quota.observation().used().get(resource) > 0);
        return anyUse
                ? chart.series("in use", bars.apply(quota -> quota.observation().used()))
                : chart;
    }

    private List<String> headings() {
        List<String> headings = new ArrayList<>(List.of("RANK", "TENANT"));
        if (hasParents) {
            headings.add("PARENT");
        }
        headings.add("SCORE");
        for (String resource : resources) {
            String brief = resource.substring(resource.indexOf('/') + 1);
            boolean clashes = resources.stream()
                            .filter(other -> ("/" + other).endsWith("/" + brief))
                            .count()
                    > 1;
            headings.addAll(
                    List.of((clashes ? resource : brief).toUpperCase(Locale.ROOT) + " REQUEST", "QUOTA", "BOUND BY"));
        }
        return headings;
    }

    // Made on demand, since there may be a million. The sort is stable, so ties stay in id order; parents come last.
    private List<List<Object>> rows() {
        List<TenantQuota> byRank = plan.tenants().stream()
                .sorted(Comparator.comparingInt(quota -> quota.isGroup() ? Integer.MAX_VALUE : quota.rank()))
                .toList();
        return new AbstractList<>() {
            @Override
            public List<Object> get(int index) {
                return row(byRank.get(index));
            }

            @Override
            public int size() {
                return byRank.size();
            }
        };
    }

    private List<Object> row(TenantQuota quota) {
        List<Object> cells = new ArrayList<>(List.of(quota.isGroup() ? "-" : quota.rank(), quota.id()));
        if (hasParents) {
            cells.add(quota.tenant().parent().orElse(""));
        }
        cells.add(quota.isGroup() ? "-" : Table.decimal(quota.score(), 4));
        Resources target = quota.target();
        for (QuotaReason reason : quota.reasons()) {
            String resource = reason.resource();
            cells.add(
                    quota.isGroup()
                            ? "-"
                            : Amounts.readable(
                                    resource, quota.tenant().requests().get(resource)));
            cells.add(Amounts.readable(resource, target.get(resource)));
            cells.add(reason.bound().label());
        }
        return cells;
    }

    private List<List<String>> evictions() {
        return plan.evictions().stream()
                .map(it -> List.of(
                        it.namespace() + "/" + it.pod().name(), it.tenant().id(), it.claimant(), it.reason()))
                .toList();
    }

    private List<List<String>> totals() {
        Resources capacity = plan.snapshot().capacity();
        Resources requested = sum(quota -> quota.tenant().requests());
        Resources used = sum(quota -> quota.observation().used());
        Resources allocated = sum(TenantQuota::target);
        return resources.stream()
                .map(resource -> List.of(
                        resource,
                        capacity.has(resource) ? Amounts.readable(resource, capacity.get(resource)) : "-",
                        Amounts.readable(resource, requested.get(resource)),
                        Amounts.readable(resource, used.get(resource)),
                        Amounts.readable(resource, allocated.get(resource))))
                .toList();
    }

    private Resources sum(Function<TenantQuota, Resources> amounts) {
        return plan.tenants().stream()
                .filter(quota -> !quota.isGroup())
                .map(amounts)
                .reduce(Resources.NONE, Resources::plus);
    }
}
