package io.emk.adapters.cli.quota;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.emk.adapters.cli.console.Console;
import io.emk.adapters.files.internal.report.Chart;
import io.emk.adapters.files.internal.report.Report;
import io.emk.adapters.files.internal.report.Table;
import io.emk.model.replay.internal.quota.PolicyOutcome;
import io.emk.model.replay.internal.quota.PolicyOutcome.Measures;
import io.emk.model.replay.internal.quota.QuotaReplayResult;
import io.emk.model.replay.internal.quota.QuotaTrace;
import io.emk.model.replay.internal.quota.Timeline;
import io.emk.model.replay.internal.quota.Timeline.Point;
import io.emk.model.types.Resources;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The outcome of a quota replay as a table, as JSON and as a page. */
record ReplayView(QuotaTrace trace, Resources capacity, QuotaReplayResult result, List<String> warnings) {
    private static final double HOUR = 3600;
    private static final double DAY = 24 * HOUR;

    record Policy(String name, @JsonUnwrapped Measures measures) {}

    ObjectNode json() {
        return Console.json()
                .put("resource", result.resource())
                .put("tenants", trace.tenants().size())
                .put("instances", trace.size())
                .put("steps", result.steps())
                .put("rewriteWrites", result.rewriteWrites())
                .put("bound", result.bound())
                .putPOJO("policies", policies());
    }

    void printTable(Console console) {
        console.println(subject());
        console.println("");
        console.print(table());
        console.println("");
        legend().forEach(console::println);
    }

    Report report() {
        PolicyOutcome emk = result.policy("emk");
        List<PolicyOutcome> all = result.policies();
        Report report = new Report("Quota replay")
                .text(subject() + " This is a simulation, in which emk sees only the past.")
                .figure("of demand served by emk", percent(emk.measures().served()))
                .figure("admitted at the first try", percent(emk.measures().firstTry()))
                .figure("quota writes", Long.toString(emk.measures().writes()))
                .figure("overcommits", Long.toString(emk.measures().overcommits()))
                .warnings(warnings)
                .heading("The policies side by side")
                .table(table())
                .text(String.join(" ", legend()))
                .chart(Chart.bars(
                                "Service",
                                "per cent",
                                all.stream().map(PolicyOutcome::name).toList())
                        .series("served", all, it -> 100 * it.measures().served())
                        .series("first try", all, it -> 100 * it.measures().firstTry()))
                .heading("The pool over time");
        Chart running = chart("What ran under each policy");
        all.forEach(it -> running.series(it.name(), it.timeline().points(), this::time, amount(Point::admitted)));
        report.chart(demandAgainstQuota("Demand against the sum of emk's quotas", emk.timeline()))
                .chart(running.reference("demand", emk.timeline().points(), this::time, amount(Point::demand)))
                .heading("The tenants with the most arrivals");
        for (int i = 0; i < emk.busiestTenants().size(); i++) {
            Timeline own = emk.busiestTenants().get(i);
            Timeline rival =
                    result.policy("static-hindsight-mean").busiestTenants().get(i);
            report.chart(demandAgainstQuota(own.name(), own)
                    .reference("static-hindsight-mean's quota", rival.points(), this::time, amount(Point::quota)));
        }
        return report;
    }

    private Chart demandAgainstQuota(String title, Timeline timeline) {
        return chart(title)
                .series("emk's quota", timeline.points(), this::time, amount(Point::quota))
                .series("demand", timeline.points(), this::time, amount(Point::demand));
    }

    private Chart chart(String title) {
        return Chart.steps(title, isLong() ? "days" : "hours", Amounts.axisLabel(result.resource()));
    }

    private double time(Point point) {
        return point.seconds() / (isLong() ? DAY : HOUR);
    }

    private ToDoubleFunction<Point> amount(ToDoubleFunction<Point> measure) {
        return point -> Amounts.onAxis(result.resource(), measure.applyAsDouble(point));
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

    private List<Policy> policies() {
        return result.policies().stream()
                .map(it -> new Policy(it.name(), it.measures()))
                .toList();
    }

    private Table<Policy> table() {
        return Table.of(policies())
                .column("POLICY", Policy::name)
                .column("SERVED", it -> percent(it.measures.served()))
                .column("FIRST TRY", it -> percent(it.measures.firstTry()))
                .column("REFUSED WITH ROOM", it -> it.measures.refusedWithRoom())
                .column("MEAN WAIT", it -> Table.decimal(it.measures.meanWaitSeconds(), 0) + "s")
                .column("95% WAIT", it -> Table.decimal(it.measures.p95WaitSeconds(), 0) + "s")
                .column("FAIRNESS", it -> Table.decimal(it.measures.fairness(), 3))
                .column("WRITES A POD", it -> Table.decimal(it.measures.writesPerPod(), 2))
                .column("OVERCOMMITS", it -> it.measures.overcommits());
    }

    private static String percent(double fraction) {
        return Table.decimal(100 * fraction, 2) + "%";
    }
}
