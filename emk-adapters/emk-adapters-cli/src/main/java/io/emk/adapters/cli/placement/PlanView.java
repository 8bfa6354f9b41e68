package io.emk.adapters.cli.placement;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.files.internal.report.Table;
import io.emk.model.policy.placement.Placement;
import io.emk.model.policy.placement.PlacementPlan;
import io.emk.model.types.Quantities;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.topsis.Criterion;
import io.emk.topsis.Explanation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Shows a placement plan as tables or as JSON. */
final class PlanView {
    record PartJson(double value, double weight, double toIdeal, double toAntiIdeal) {}

    private PlanView() {}

    static Table<Placement> summary(PlacementPlan plan) {
        return Table.of(plan.placements())
                .both("POD", "pod", it -> it.pod().id())
                .both("NODE", "node", it -> it instanceof Placement.Chosen chosen ? chosen.node() : null)
                .column(
                        "SCORE",
                        it -> ranking(it).isEmpty()
                                ? null
                                : Table.decimal(ranking(it).get(0).score(), 4))
                .column("WHY", it -> String.join(" ", it.reasons()))
                .field("reasons", Placement::reasons)
                .field("ranking", it -> nodes(ranking(it)))
                .field("rejected", PlanView::rejected);
    }

    static void explain(Placement placement, Console console) {
        if (placement instanceof Placement.Chosen chosen) {
            console.print(
                    "Nodes that fit %s. Resources are those free before it is placed.".formatted(chosen.pod()),
                    values(chosen.ranking()));
        }
        if (!placement.rejected().isEmpty()) {
            console.print(
                    "Nodes that cannot take %s.".formatted(placement.pod().id()),
                    Table.of(List.copyOf(rejected(placement).entrySet()))
                            .column("NODE", Map.Entry::getKey)
                            .column("WHY NOT", it -> String.join("; ", it.getValue())));
        }
    }

    private static List<Explanation> ranking(Placement placement) {
        return placement instanceof Placement.Chosen chosen ? chosen.ranking() : List.of();
    }

    private static Table<Explanation> nodes(List<Explanation> ranking) {
        return Table.of(ranking)
                .field("node", Explanation::id)
                .field("score", Explanation::score)
                .field("criteria", PlanView::criteria);
    }

    /** A row for each node, and a last one, with no node, for the weights. */
    private static Table<Optional<Explanation>> values(List<Explanation> ranking) {
        Table<Optional<Explanation>> table = Table.of(
                        Stream.concat(ranking.stream().map(Optional::of), Stream.of(Optional.<Explanation>empty()))
                                .toList())
                .column("NODE", row -> row.map(Explanation::id).orElse("(weight)"))
                .column(
                        "SCORE",
                        row -> row.map(node -> Table.decimal(node.score(), 4)).orElse("-"));
        IntStream.range(0, ranking.get(0).parts().size()).forEach(i -> {
            Criterion criterion = ranking.get(0).parts().get(i).criterion();
            table.column(
                    criterion.name().toUpperCase(Locale.ROOT),
                    row -> row.map(node -> value(node.parts().get(i))).orElse(Table.decimal(criterion.weight(), 2)));
        });
        return table;
    }

    private static String value(Explanation.Part part) {
        return switch (part.criterion().name()) {
            case Resources.CPU -> Quantities.format(Resources.CPU, (long) part.value());
            case Resources.MEMORY, Resources.DISK -> Table.decimal(part.value() / (1L << 30), 1) + "Gi";
            // Small instances differ by fractions of a cent.
            case ClusterNode.HOURLY_PRICE -> Table.decimal(part.value(), 4);
            default -> Table.decimal(part.value(), 2);
        };
    }

    private static Map<String, PartJson> criteria(Explanation node) {
        Map<String, PartJson> criteria = new LinkedHashMap<>();
        for (Explanation.Part part : node.parts()) {
            criteria.put(
                    part.criterion().name(),
                    new PartJson(part.value(), part.criterion().weight(), part.toIdeal(), part.toAntiIdeal()));
        }
        return criteria;
    }

    private static Map<String, List<String>> rejected(Placement placement) {
        Map<String, List<String>> rejected = new LinkedHashMap<>();
        placement
                .rejected()
                .forEach((node, why) ->
                        rejected.put(node, why.stream().map(Rejection::toString).toList()));
        return rejected;
    }
}
