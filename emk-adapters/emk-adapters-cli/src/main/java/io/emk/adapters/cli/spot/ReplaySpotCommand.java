package io.emk.adapters.cli.spot;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.ReportOption;
import io.emk.adapters.cli.console.TableOrJson;
import io.emk.adapters.files.internal.spot.RecordedMarket;
import io.emk.model.policy.spot.SpotSettings;
import io.emk.model.replay.internal.spot.Availability;
import io.emk.model.replay.internal.spot.SpotOutcome;
import io.emk.model.replay.internal.spot.SpotReplay;
import io.emk.model.replay.internal.spot.SpotScenario;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceHistory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code emk replay spot}. */
@Command(
        name = "spot",
        header = "Replay spot prices through the spot scaler and its rivals.",
        description = "The defaults are the paper's scenario. Costs are relative to running on demand throughout.",
        showDefaultValues = true,
        footer = "  emk replay spot samples/spot-prices.csv --on-demand 0.20 --start-up 5m --report spot.html")
public final class ReplaySpotCommand implements Runnable {
    @Parameters(
            arity = "1..*",
            paramLabel = "PRICES",
            description = "The AWS CLI's JSON or text, a CSV, or availability traces that hold prices.")
    private List<Path> files;

    @Option(
            names = "--on-demand",
            paramLabel = "USD",
            description = "The on-demand price an hour, unless the file has it.")
    private @Nullable String onDemand;

    @Option(
            names = "--instance-type",
            paramLabel = "TYPE",
            description = "The type to use, where the file has several.")
    private @Nullable String instanceType;

    @Option(
            names = "--availability",
            arity = "1..*",
            paramLabel = "FILE",
            description = "Availability traces, each named after its zone: us-east-1a_x.json.")
    private @Nullable List<Path> traces;

    @Option(names = "--arrival-rate", paramLabel = "N", defaultValue = "20", description = "Jobs a second.")
    private double arrivalRate;

    @Option(names = "--time-per-job", paramLabel = "TIME", defaultValue = "1.5s", description = "On one replica.")
    private Duration timePerJob;

    @Option(names = "--replicas-per-instance", paramLabel = "N", defaultValue = "30", description = "How many fit.")
    private int replicasPerInstance;

    @Option(names = "--tolerance", paramLabel = "TIME", defaultValue = "3h", description = "A job's deadline.")
    private Duration tolerance;

    @Option(names = "--cycle", paramLabel = "TIME", defaultValue = "10m", description = "The time between decisions.")
    private Duration cycle;

    @Option(
            names = {"--start-up", "--startup"},
            paramLabel = "TIME",
            defaultValue = "0s",
            description = "How long an instance is paid for before it works.")
    private Duration startUp;

    @Option(
            names = "--notice",
            paramLabel = "TIME",
            defaultValue = "2m",
            description = "How long before an interruption emk learns of it.")
    private Duration notice;

    @Option(names = "--max-instances", paramLabel = "N", defaultValue = "100", description = "The instance limit.")
    private int maxInstances;

    @Option(names = "--hourly-budget", paramLabel = "USD", description = "A budget, which only emk keeps.")
    private @Nullable String hourlyBudget;

    @Mixin
    private PriceOptions options;

    @Mixin
    private ReportOption report;

    @Mixin
    private TableOrJson console;

    @Override
    public void run() {
        RecordedMarket market = new RecordedMarket(options.product);
        files.forEach(file -> market.add(console.read(file)));
        Objects.requireNonNullElse(traces, List.<Path>of()).forEach(file -> market.addTrace(console.read(file)));
        PriceHistory recorded = market.prices();
        String type = chooseType(PriceOptions.spotTypes(recorded));
        PriceHistory prices = recorded.with(List.of(onDemandPrice(type, recorded)));
        SpotSettings settings = settings(type, prices, market.availability().keySet());
        requirePricedZones(market.availability().keySet(), settings);
        Map<Offering, Availability> limits = new HashMap<>();
        market.availability().forEach((zone, trace) -> limits.put(Offering.spot(type, zone), trace));

        List<SpotOutcome> outcomes = SpotReplay.run(new SpotScenario(settings, prices, limits, arrivalRate, notice));
        SpotReport view = new SpotReport(settings, prices, outcomes);
        view.emk().warnings().forEach(console::warn);
        console.show(Console.json(), "policies", view.table());
        report.write(console, () -> view.build(console.warnings()));
    }

    private String chooseType(List<String> known) {
        if (known.isEmpty()) {
            throw new IllegalArgumentException(
                    "There is no spot price in %s. Add a file that has some.".formatted(files));
        }
        if (instanceType == null && known.size() > 1) {
            throw new IllegalArgumentException(
                    "There are prices for %s. Choose one with --instance-type.".formatted(known));
        }
        String type = Objects.requireNonNullElse(instanceType, known.get(0));
        PriceOptions.requireType(type, known);
        return type;
    }

    private Price onDemandPrice(String type, PriceHistory recorded) {
        if (onDemand != null) {
            return PriceOptions.onDemand(type, onDemand);
        }
        List<Price> listed = recorded.prices(Offering.onDemand(type));
        if (listed.stream().map(Price::hourly).distinct().count() != 1) {
            throw new IllegalArgumentException(
                    "The prices give no single on-demand price for %s. Add one, such as --on-demand 0.096."
                            .formatted(type));
        }
        return new Price(
                Offering.onDemand(type),
                listed.get(0).hourly(),
                Price.ALWAYS,
                listed.get(0).source());
    }

    private SpotSettings settings(String type, PriceHistory prices, Set<String> tracedZones) {
        SpotSettings.Builder settings = SpotSettings.builder()
                .timePerJob(timePerJob)
                .tolerance(tolerance)
                .cycle(cycle)
                .startUp(startUp)
                .maxInstances(maxInstances)
                .cheapRatio(options.cheapRatio())
                .offering(Offering.onDemand(type), replicasPerInstance);
        if (hourlyBudget != null) {
            settings.hourlyBudget(PriceOptions.dollars("--hourly-budget", hourlyBudget));
        }
        List<Offering> priced = prices.offerings().stream()
                .filter(offering -> offering.isSpot() && offering.instanceType().equals(type))
                .toList();
        // One price for the whole region holds in each zone that has a trace.
        boolean regional = priced.equals(List.of(Offering.spot(type, Offering.ANY_ZONE))) && !tracedZones.isEmpty();
        (regional ? tracedZones.stream().map(zone -> Offering.spot(type, zone)) : priced.stream())
                .forEach(offering -> settings.offering(offering, replicasPerInstance));
        return settings.build();
    }

    private static void requirePricedZones(Set<String> tracedZones, SpotSettings settings) {
        List<String> zones = settings.spot().stream().map(Offering::zone).toList();
        for (String zone : new TreeSet<>(tracedZones)) {
            if (!zones.contains(zone)) {
                throw new IllegalArgumentException(
                        "A trace's name gives its zone as '%s', and the prices are for %s. Rename the file like %s_trace.json."
                                .formatted(zone, zones, zones.get(0)));
            }
        }
    }
}
