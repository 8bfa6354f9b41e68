package io.emk.adapters.cli.spot;

import io.emk.adapters.files.internal.report.Chart;
import io.emk.adapters.files.internal.report.Report;
import io.emk.adapters.files.internal.report.Table;
import io.emk.model.policy.spot.SpotSettings;
import io.emk.model.replay.internal.spot.SpotOutcome;
import io.emk.model.replay.internal.spot.SpotOutcome.Cycle;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.PriceHistory;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The table and the HTML page of a spot replay. */
record SpotReport(SpotSettings settings, PriceHistory prices, List<SpotOutcome> outcomes) {
    private static final String DAYS = "Days from the start";
    private static final Set<String> SCALERS = Set.of("always-spot", "paper", "emk");

    SpotOutcome emk() {
        return outcomes.stream()
                .filter(it -> it.name().equals("emk"))
                .findFirst()
                .orElseThrow();
    }

    Table<SpotOutcome> table() {
        return Table.of(outcomes)
                .both("POLICY", "name", SpotOutcome::name)
                .number("COST (USD)", "cost", 2, SpotOutcome::cost)
                .share("OF ON-DEMAND", "relativeCost", SpotOutcome::relativeCost)
                .column("SAVING", it -> Table.percent(1 - it.relativeCost()))
                .both("LATE JOBS", "lateJobs", SpotOutcome::lateJobs)
                .column("LONGEST DELAY", it -> hoursAndMinutes(it.longestDelay()))
                .field("longestDelaySeconds", it -> it.longestDelay().toSeconds())
                .both("INTERRUPTIONS", "interruptions", SpotOutcome::interruptions)
                .number("LOST WORK (S)", "lostWork", 0, SpotOutcome::lostWork);
    }

    Report build(List<String> warnings) {
        SpotOutcome emk = emk();
        return new Report("Spot replay: " + settings.onDemand().instanceType())
                .figure("Saving by emk", Table.percent(1 - emk.relativeCost()))
                .figure("Late jobs", String.valueOf(emk.lateJobs()))
                .figure("Interruptions", String.valueOf(emk.interruptions()))
                .warnings(warnings)
                .table(table())
                .text("Backlog left at the end is charged at on-demand. Hindsight is a lower bound: it knows every"
                        + " price in advance and has no start-up time.")
                .chart(price(emk.cycles()))
                .chart(backlog())
                .chart(Chart.steps("Instances under emk", DAYS, "Instances")
                        .series("spot", emk.cycles(), days(), Cycle::spotInstances)
                        .series("on-demand", emk.cycles(), days(), Cycle::onDemandInstances))
                .chart(dailySaving());
    }

    private Chart price(List<Cycle> cycles) {
        Chart chart = Chart.steps("Spot price", DAYS, "% of on-demand");
        double onDemand = prices.prices(settings.onDemand()).get(0).hourly().doubleValue();
        for (Offering offering : settings.spot()) {
            ToDoubleFunction<Cycle> percent = cycle -> prices.at(offering, cycle.start())
                    .map(price -> 100 * price.hourly().doubleValue() / onDemand)
                    .orElse(Double.NaN);
            chart.series(offering.zone().isEmpty() ? "spot" : offering.zone(), cycles, days(), percent);
        }
        return chart.reference(
                "cheap", cycles, days(), cycle -> 100 * settings.cheapRatio().doubleValue());
    }

    private Chart backlog() {
        Chart chart = Chart.lines("Backlog", DAYS, "Jobs");
        outcomes.stream()
                .filter(it -> SCALERS.contains(it.name()))
                .forEach(it -> chart.series(it.name(), it.cycles(), days(), Cycle::backlog));
        return chart;
    }

    private Chart dailySaving() {
        Chart chart = Chart.lines("Daily saving", "Day", "% of on-demand saved");
        for (SpotOutcome outcome : outcomes) {
            if (!outcome.name().equals("on-demand")) {
                List<Double> saved = List.copyOf(outcome.dailySaving().values());
                List<Integer> days =
                        IntStream.rangeClosed(1, saved.size()).boxed().toList();
                chart.series(outcome.name(), days, day -> day, day -> 100 * saved.get(day - 1));
            }
        }
        return chart;
    }

    private ToDoubleFunction<Cycle> days() {
        Instant start = emk().cycles().get(0).start();
        return cycle -> (double) Duration.between(start, cycle.start()).toSeconds() / 86_400;
    }

    private static String hoursAndMinutes(Duration time) {
        return "%dh%02dm".formatted(time.toHours(), time.toMinutesPart());
    }
}
