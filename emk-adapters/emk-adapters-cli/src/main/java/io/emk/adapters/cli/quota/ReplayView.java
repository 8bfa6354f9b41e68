package io.emk.adapters.cli.quota;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.Table;
import io.emk.adapters.files.internal.report.Chart;
import io.emk.adapters.files.internal.report.Report;
import io.emk.model.replay.internal.quota.PolicyOutcome;
import io.emk.model.replay.internal.quota.PolicyOutcome.Measures;
import io.emk.model.replay.internal.quota.QuotaReplayResult;
import io.emk.model.replay.internal.quota.QuotaTrace;
import io.emk.model.replay.internal.quota.Timeline;
import io.emk.model.types.Resources;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** The outcome of a quota replay as a table, as JSON and as a page. */
record ReplayView(QuotaTrace trace, Resources capacity, QuotaReplayResult result, List<String> warnings) {
    private static final double HOUR = 3600;
    private static final double DAY = 24 * HOUR;
    private static final List<String> HEADINGS = List.of(
            "POLICY",
            "SERVED",
            "FIRST TRY",
            "REFUSED WITH ROOM",
            "MEAN WAIT",
            "95% WAIT",
            "FAIRNESS",
            "WRITES A POD",
            "OVERCOMMITS");

    record Policy(String name, @JsonUnwrapped Measures measures) {}

    Map<String, Object> json() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("resource", result.resource());
        json.put("tenants", trace.tenants().size());
        json.put("instances", trace.size());
        json.put("steps", result.steps());
        json.put("rewriteWrites", result.rewriteWrites());
        json.put("bound", result.bound());
        json.put(
                "policies",
                result.policies().stream()
                        .map(policy -> new Policy(policy.name(), policy.measures()))
                        .toList());
        json.put("warnings", warnings);
        return json;
    }

    void printTable(Console console) {
        List<List<Object>> rows = rows();
        console.println(subject());
        console.println("");
        console.print(Table.of(HEADINGS).rows(rows.size(), rows::get));
        console.println("");
        legend().forEach(console::println);
    }

    Report report() {
        PolicyOutcome emk = result.policy("emk");
        List<PolicyOutcome> all = result.policies();
        Report report = Report.titled("Quota replay")
                .text(subject() + " This is a simulation, in which emk sees only the past.")
                .figure("of demand served by emk", percent(emk.measures().served()))
                .figure("admitted at the first try", percent(emk.measures().firstTry()))
                .figure("quota writes", Long.toString(emk.measures().writes()))
                .figure("overcommits", Long.toString(emk.measures().overcommits()))
                .warnings(warnings)
                .heading("The policies side by side")
                .table(HEADINGS, rows())
                .text(String.join(" ", legend()))
                .chart(Chart.bars(
                                "Service",
                                "per cent",
                                all.stream().map(PolicyOutcome::name).toList())
                        .series(
                                "served",
                                all.stream()
                                        .mapToDouble(p -> 100 * p.measures().served())
                                        .toArray())
                        .series(
                                "first try",
                                all.stream()
                                        .mapToDouble(p -> 100 * p.measures().firstTry())
                                        .toArray()))
                .heading("The pool over time");
        Chart running = chart("What ran under each policy");
        all.forEach(policy -> add(running, policy.name(), policy.timeline(), Timeline.Point::admitted));
        running.reference("demand", times(emk.timeline()), amounts(emk.timeline(), Timeline.Point::demand));
        report.chart(demandAgainstQuota("Demand against the sum of emk's quotas", emk.timeline()))
                .chart(running);
        report.heading("The tenants with the most arrivals");
        for (int i = 0; i < emk.busiestTenants().size(); i++) {
            Timeline own = emk.busiestTenants().get(i);
            Timeline rival =
                    result.policy("static-hindsight-mean").busiestTenants().get(i);
            report.chart(demandAgainstQuota(own.name(), own)
                    .reference("static-hindsight-mean's quota", times(rival), amounts(rival, Timeline.Point::quota)));
        }
        return report;
    }

    private Chart demandAgainstQuota(String title, Timeline timeline) {
        Chart chart = add(chart(title), "emk's quota", timeline, Timeline.Point::quota);
        return add(chart, "demand", timeline, Timeline.Point::demand);
    }

    private Chart chart(String title) {
        return Chart.steps(title, isLong() ? "days" : "hours", Amounts.axisLabel(result.resource()));
    }

    private Chart add(Chart chart, String name, Timeline timeline, ToDoubleFunction<Timeline.Point> amount) {
        return chart.series(name, times(timeline), amounts(timeline, amount));
    }

    private double[] times(Timeline timeline) {
        return timeline.points().stream()
                .mapToDouble(point -> point.seconds() / (isLong() ? DAY : HOUR))
                .toArray();
    }

    private double[] amounts(Timeline timeline, ToDoubleFunction<Timeline.Point> amount) {
        return timeline.points().stream()
                .mapToDouble(point -> Amounts.onAxis(result.resource(), amount.applyAsDouble(point)))
                .toArray();
    }

    private boolean isLong() {
        return trace.seconds() > 3 * DAY;
    }

    private String subject() {
        return "%d instances of %d tenants over %s %s, on %s."
                .formatted(
                        trace.size(),
                        trace.tenants().size(),
                        Table.decimal(trace.seconds() / (isLong() ? DAY : HOUR), 1),
                        isLong() ? "days" : "hours",
                        capacity);
    }

    private List<String> legend() {
        Measures emk = result.policy("emk").measures();
        return List.of(
                "Served is admitted over demanded %s time. With no quotas at all, the bound, it is %s."
                        .formatted(result.resource(), percent(result.bound())),
                "First try is the share of arrivals that were admitted before the policy reacted.",
                "Under emk, tenants waited within their floors for %.0f s in all, and %d evictions lost %.0f %s-seconds of work."
                        .formatted(emk.floorWaitSeconds(), emk.evictions(), emk.lostWork(), result.resource()),
                "Rewriting every quota at every step would take %d writes.".formatted(result.rewriteWrites()));
    }

    private List<List<Object>> rows() {
        return result.policies().stream()
                .map(policy -> List.<Object>of(
                        policy.name(),
                        percent(policy.measures().served()),
                        percent(policy.measures().firstTry()),
                        policy.measures().refusedWithRoom(),
                        Table.decimal(policy.measures().meanWaitSeconds(), 0) + "s",
                        Table.decimal(policy.measures().p95WaitSeconds(), 0) + "s",
                        Table.decimal(policy.measures().fairness(), 3),
                        Table.decimal(policy.measures().writesPerPod(), 2),
                        policy.measures().overcommits()))
                .toList();
    }

    private static String percent(double fraction) {
        return Table.decimal(100 * fraction, 2) + "%";
    }
}
