package io.emk.adapters.cli.placement;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.Table;
import io.emk.model.policy.placement.Placement;
import io.emk.model.policy.placement.PlacementPlan;
import io.emk.model.types.Quantities;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.topsis.Explanation;
import io.emk.topsis.Topsis;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows a placement plan as tables or as JSON. */
final class PlanView {
    record PlanJson(String kernel, Iterable<PodJson> placements, List<String> warnings) {}

    record PodJson(
            String pod,
            @Nullable String node,
            List<String> reasons,
            List<NodeJson> ranking,
            Map<String, List<String>> rejected) {}

    record NodeJson(String node, double score, Map<String, PartJson> criteria) {}

    record PartJson(double value, double weight, double toIdeal, double toAntiIdeal) {}

    private PlanView() {}

    static PlanJson json(PlacementPlan plan, List<String> warnings) {
        Iterable<PodJson> lazily =
                () -> plan.placements().stream().map(PlanView::json).iterator();
        return new PlanJson(Topsis.kernel().name(), lazily, warnings);
    }

    static Table summary(PlacementPlan plan) {
        Table table = Table.of("POD", "NODE", "SCORE", "WHY");
        for (Placement placement : plan.placements()) {
            String why = String.join(" ", placement.reasons());
            if (placement instanceof Placement.Chosen chosen) {
                table.row(
                        chosen.pod().id(),
                        chosen.node(),
                        Table.decimal(chosen.ranking().get(0).score(), 4),
                        why);
            } else {
                table.row(placement.pod().id(), "-", "-", why);
            }
        }
        return table;
    }

    static void explain(Placement placement, Console console) {
        if (placement instanceof Placement.Chosen chosen) {
            console.println("");
            console.println("Nodes that fit %s. Resources are those free before it is placed.".formatted(chosen.pod()));
            console.print(values(chosen.ranking()));
        }
        if (!placement.rejected().isEmpty()) {
            Table table = Table.of("NODE", "WHY NOT");
            rejected(placement).forEach((node, reasons) -> table.row(node, String.join("; ", reasons)));
            console.println("");
            console.println(
                    "Nodes that cannot take %s.".formatted(placement.pod().id()));
            console.print(table);
        }
    }

    private static Table values(List<Explanation> ranking) {
        List<String> headings = new ArrayList<>(List.of("NODE", "SCORE"));
        List<String> weights = new ArrayList<>(List.of("(weight)", "-"));
        for (Explanation.Part part : ranking.get(0).parts()) {
            headings.add(part.criterion().name().toUpperCase(Locale.ROOT));
            weights.add(Table.decimal(part.criterion().weight(), 2));
        }
        Table table = Table.of(headings);
        for (Explanation node : ranking) {
            table.row(Stream.concat(
                            Stream.of(node.id(), Table.decimal(node.score(), 4)),
                            node.parts().stream().map(PlanView::value))
                    .toArray());
        }
        return table.row(weights.toArray());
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

    private static PodJson json(Placement placement) {
        String pod = placement.pod().id();
        if (placement instanceof Placement.Chosen chosen) {
            List<NodeJson> ranking =
                    chosen.ranking().stream().map(PlanView::json).toList();
            return new PodJson(pod, chosen.node(), chosen.reasons(), ranking, rejected(chosen));
        }
        return new PodJson(pod, null, placement.reasons(), List.of(), rejected(placement));
    }

    private static NodeJson json(Explanation node) {
        Map<String, PartJson> criteria = new LinkedHashMap<>();
        for (Explanation.Part part : node.parts()) {
            criteria.put(
                    part.criterion().name(),
                    new PartJson(part.value(), part.criterion().weight(), part.toIdeal(), part.toAntiIdeal()));
        }
        return new NodeJson(node.id(), node.score(), criteria);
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
