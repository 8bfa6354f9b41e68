package io.emk.adapters.cli.spot;

import io.emk.adapters.cli.console.Table;
import io.emk.adapters.files.internal.report.Chart;
import io.emk.adapters.files.internal.report.Report;
import io.emk.model.policy.spot.SpotSettings;
import io.emk.model.replay.internal.spot.SpotOutcome;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.PriceHistory;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The table and the HTML page of a spot replay. */
final class SpotReport {
    static final List<String> HEADINGS = List.of(
            "POLICY",
            "COST (USD)",
            "OF ON-DEMAND",
            "SAVING",
            "LATE JOBS",
            "LONGEST DELAY",
            "INTERRUPTIONS",
            "LOST WORK (S)");

    private static final String DAYS = "Days from the start";
    private static final Set<String> SCALERS = Set.of("always-spot", "paper", "emk");

    private final SpotSettings settings;
    private final PriceHistory prices;
    private final List<SpotOutcome> outcomes;
    private final SpotOutcome emk;
    private final double[] cycleDays;

    SpotReport(SpotSettings settings, PriceHistory prices, List<SpotOutcome> outcomes) {
        this.settings = settings;
        this.prices = prices;
        this.outcomes = outcomes;
        this.emk = outcomes.stream()
                .filter(outcome -> outcome.name().equals("emk"))
                .findFirst()
                .orElseThrow();
        Instant start = emk.cycles().get(0).start();
        this.cycleDays = perCycle(
                emk, cycle -> (double) Duration.between(start, cycle.start()).toSeconds() / 86_400);
    }

    static List<List<?>> rows(List<SpotOutcome> outcomes) {
        return outcomes.stream()
                .<List<?>>map(outcome -> List.of(
                        outcome.name(),
                        Table.decimal(outcome.cost(), 2),
                        Table.percent(outcome.relativeCost()),
                        Table.percent(1 - outcome.relativeCost()),
                        outcome.lateJobs(),
                        "%dh%02dm"
                                .formatted(
                                        outcome.longestDelay().toHours(),
                                        outcome.longestDelay().toMinutesPart()),
                        outcome.interruptions(),
                        Math.round(outcome.lostWork())))
                .toList();
    }

    Report build(List<String> warnings) {
        return Report.titled("Spot replay: " + settings.onDemand().instanceType())
                .figure("Saving by emk", Table.percent(1 - emk.relativeCost()))
                .figure("Late jobs", String.valueOf(emk.lateJobs()))
                .figure("Interruptions", String.valueOf(emk.interruptions()))
                .warnings(warnings)
                .table(HEADINGS, rows(outcomes))
                .text("Backlog left at the end is charged at on-demand. Hindsight is a lower bound: it knows every"
                        + " price in advance and has no start-up time.")
                .chart(price())
                .chart(backlog())
                .chart(Chart.steps("Instances under emk", DAYS, "Instances")
                        .series("spot", cycleDays, perCycle(emk, SpotOutcome.Cycle::spotInstances))
                        .series("on-demand", cycleDays, perCycle(emk, SpotOutcome.Cycle::onDemandInstances)))
                .chart(dailySaving());
    }

    private Chart price() {
        Chart chart = Chart.steps("Spot price", DAYS, "% of on-demand");
        double onDemand = prices.prices(settings.onDemand()).get(0).hourly().doubleValue();
        for (Offering offering : settings.spot()) {
            double[] percent = perCycle(
                    emk,
                    cycle -> prices.at(offering, cycle.start())
                            .map(price -> 100 * price.hourly().doubleValue() / onDemand)
                            .orElse(Double.NaN));
            chart.series(offering.zone().isEmpty() ? "spot" : offering.zone(), cycleDays, percent);
        }
        return chart.reference(
                "cheap",
                cycleDays,
                perCycle(emk, cycle -> 100 * settings.cheapRatio().doubleValue()));
    }

    private Chart backlog() {
        Chart chart = Chart.lines("Backlog", DAYS, "Jobs");
        for (SpotOutcome outcome : outcomes) {
            if (SCALERS.contains(outcome.name())) {
                chart.series(outcome.name(), cycleDays, perCycle(outcome, SpotOutcome.Cycle::backlog));
            }
        }
        return chart;
    }

    private Chart dailySaving() {
        Chart chart = Chart.lines("Daily saving", "Day", "% of on-demand saved");
        for (SpotOutcome outcome : outcomes) {
            if (!outcome.name().equals("on-demand")) {
                double[] saved = outcome.dailySaving().values().stream()
                        .mapToDouble(share -> 100 * share)
                        .toArray();
                chart.series(
                        outcome.name(),
                        IntStream.rangeClosed(1, saved.length).asDoubleStream().toArray(),
                        saved);
            }
        }
        return chart;
    }

    private static double[] perCycle(SpotOutcome outcome, ToDoubleFunction<SpotOutcome.Cycle> measure) {
        return outcome.cycles().stream().mapToDouble(measure).toArray();
    }
}
