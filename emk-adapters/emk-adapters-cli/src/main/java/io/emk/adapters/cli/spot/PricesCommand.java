package io.emk.adapters.cli.spot;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.TableOrJson;
import io.emk.adapters.files.internal.report.Table;
import io.emk.adapters.files.spot.PriceFiles;
import io.emk.model.policy.spot.SpotPlan.OfferingReport;
import io.emk.model.policy.spot.SpotPlanner;
import io.emk.model.policy.spot.SpotSettings;
import io.emk.model.policy.spot.SpotSnapshot;
import io.emk.model.policy.spot.SpotState;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceHistory;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code emk prices}. */
@Command(
        name = "prices",
        header = "List spot offerings, ranked.",
        description = "Ranks by TOPSIS on price per replica and volatility, as the spot scaler does.",
        footer = {
            "  emk prices samples/spot-prices.csv --on-demand 0.20",
            "  emk prices azure --region westeurope --instance-type Standard_D4s_v5,Standard_D4as_v5"
        })
public final class PricesCommand implements Runnable {
    @Parameters(paramLabel = "SOURCE", description = "aws, azure, gcp, a file, or - for standard input.")
    private String source;

    @Option(
            names = "--instance-type",
            split = ",",
            paramLabel = "TYPE",
            description = "The types to list. Needed for a cloud; all of a file's by default.")
    private List<String> types = List.of();

    @Option(
            names = "--on-demand",
            // Only before a type, since any other comma is a decimal one.
            split = ",(?=[^,]*=)",
            splitSynopsisLabel = ",",
            paramLabel = "[TYPE=]USD",
            description = "On-demand prices an hour, where the source has none.")
    private List<String> onDemand = List.of();

    @Option(
            names = "--replicas-per-instance",
            split = ",",
            paramLabel = "TYPE=N",
            description = "How many replicas each type runs. Default: 1.")
    private Map<String, Integer> replicas = Map.of();

    @Mixin
    private PriceOptions options;

    @Mixin
    private PriceFeedOptions cloud;

    @Mixin
    private TableOrJson console;

    @Override
    public void run() {
        PriceHistory prices = read();
        List<String> known = PriceOptions.spotTypes(prices);
        List<String> chosen =
                types.isEmpty() ? known : types.stream().distinct().toList();
        Stream.concat(chosen.stream(), replicas.keySet().stream())
                .forEach(type -> PriceOptions.requireType(type, known));
        if (chosen.isEmpty()) {
            throw new IllegalArgumentException("%s has only on-demand prices. Give spot prices too.".formatted(source));
        }
        prices = prices.with(
                onDemand.stream().map(entry -> stated(entry, chosen)).toList());
        List<OfferingReport> ranked = rank(prices, chosen);
        if (ranked.stream().anyMatch(report -> report.maxPrice() == null)) {
            console.warn("An offering whose on-demand price is unknown is not cheap. Give it with --on-demand.");
        }
        console.show(Console.json(), "offerings", table(ranked));
    }

    private PriceHistory read() {
        if (!PriceFeedOptions.CLOUDS.contains(source)) {
            return PriceFiles.read(console.read(Path.of(source)), options.product);
        }
        if (types.isEmpty() || options.product != null) {
            throw new IllegalArgumentException(
                    "Prices from %s are for Linux and for named types. Give --instance-type, and no --product."
                            .formatted(source));
        }
        return cloud.open(source).read(Set.copyOf(types));
    }

    private static Price stated(String entry, List<String> chosen) {
        int equals = entry.indexOf('=');
        if (equals < 0 && chosen.size() > 1) {
            throw new IllegalArgumentException("--on-demand is '%s', but there are %d types. Write it like %s=%1$s."
                    .formatted(entry, chosen.size(), chosen.get(0)));
        }
        String type = equals < 0 ? chosen.get(0) : entry.substring(0, equals).strip();
        PriceOptions.requireType(type, chosen);
        return PriceOptions.onDemand(type, entry.substring(equals + 1));
    }

    private List<OfferingReport> rank(PriceHistory prices, List<String> chosen) {
        // A fall-back with no price, so that each type is judged against its own on-demand price alone.
        SpotSettings.Builder settings =
                SpotSettings.builder().cheapRatio(options.cheapRatio()).offering(Offering.onDemand("(none)"), 1);
        for (Offering offering : prices.offerings()) {
            if (offering.isSpot() && chosen.contains(offering.instanceType())) {
                settings.offering(offering, replicas.getOrDefault(offering.instanceType(), 1));
            }
        }
        SpotSnapshot snapshot =
                SpotSnapshot.builder(prices.readAt()).prices(prices).build();
        return new SpotPlanner(settings.build()).plan(snapshot, SpotState.EMPTY).offerings();
    }

    private static Table<OfferingReport> table(List<OfferingReport> ranked) {
        return Table.of(ranked)
                .both("TYPE", "instanceType", it -> it.offering().instanceType())
                .column(
                        "ZONE",
                        it -> it.offering().zone().isEmpty()
                                ? "any"
                                : it.offering().zone())
                .column("SPOT", it -> price(it).hourly().toPlainString())
                .column(
                        "ON-DEMAND",
                        it -> it.maxPrice() == null ? null : it.maxPrice().toPlainString())
                .column("RATIO", it -> Table.percent(it.ratio().orElse(Double.NaN)))
                .field("zone", it -> it.offering().zone())
                .field("price", it -> price(it).hourly())
                .field("onDemandPrice", OfferingReport::maxPrice)
                .field("ratio", it -> it.ratio().isPresent() ? it.ratio().getAsDouble() : null)
                .field("cheap", it -> it.verdict() == OfferingReport.Verdict.CHEAP)
                .both("VERDICT", "verdict", it -> it.verdict().toString())
                .share("VOLATILITY", "volatility", OfferingReport::volatility)
                .number("SCORE", "score", 4, OfferingReport::score)
                .both(
                        "SINCE",
                        "since",
                        it -> price(it).since().equals(Price.ALWAYS)
                                ? null
                                : price(it).since().toString())
                .field("source", it -> price(it).source());
    }

    private static Price price(OfferingReport report) {
        return Objects.requireNonNull(report.price());
    }
}
