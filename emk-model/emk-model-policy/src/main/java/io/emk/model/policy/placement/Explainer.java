package io.emk.model.policy.placement;

import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.model.types.node.PodRequest;
import io.emk.topsis.Comparison;
import io.emk.topsis.Explanation;
import io.emk.topsis.Ranked;
import io.emk.topsis.Ranking;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Puts one pod's outcome into words. */
final class Explainer {
    private static final int CRITERIA_NAMED = 3;

    private final PodRequest pod;
    private final int nodes;
    private final int listed;
    private final Map<String, List<Rejection>> rejected = new TreeMap<>();
    private final Map<String, Integer> nodesByCause = new TreeMap<>();

    Explainer(NodeTable table, PodRequest pod, Map<String, List<Rejection>> barred, int listed) {
        this.pod = pod;
        this.listed = listed;
        nodes = table.size();
        NodeTable.Filter filter = table.filterFor(pod);
        for (int row = 0; row < nodes; row++) {
            ClusterNode node = table.node(row);
            if (!filter.passes(row) || barred.containsKey(node.name())) {
                List<Rejection> all = new ArrayList<>(
                        node.rejections(pod, table.residents(row).used()));
                all.addAll(barred.getOrDefault(node.name(), List.of()));
                note(node.name(), List.copyOf(all));
            }
        }
    }

    Placement explain(Ranking ranking, List<Ranked> choiceFirst, boolean byEnclaveScheduler) {
        if (choiceFirst.isEmpty()) {
            return new Placement.NoFit(pod, List.of(filtered(0)), Collections.unmodifiableMap(rejected));
        }
        String node = choiceFirst.get(0).id();
        List<String> reasons = new ArrayList<>();
        if (choiceFirst.size() == 1) {
            reasons.add("%s is the only node that fits.".formatted(node));
        } else if (byEnclaveScheduler) {
            reasons.add("The enclave scheduler chose %s, which the criteria rank %d of %d."
                    .formatted(node, choiceFirst.get(0).rank(), choiceFirst.size()));
        } else {
            reasons.add(lead(ranking.compare(node, choiceFirst.get(1).id())));
        }
        if (choiceFirst.size() < nodes) {
            reasons.add(filtered(choiceFirst.size()));
        }
        List<Explanation> explanations = choiceFirst.stream()
                .limit(listed)
                .map(ranked -> ranking.explain(ranked.id()))
                .toList();
        return new Placement.Chosen(
                pod, node, explanations, List.copyOf(reasons), Collections.unmodifiableMap(rejected));
    }

    private void note(String node, List<Rejection> rejections) {
        if (rejected.size() < listed) {
            rejected.put(node, rejections);
        }
        String previous = "";
        for (Rejection rejection : rejections) {
            if (!rejection.summary().equals(previous)) {
                nodesByCause.merge(rejection.summary(), 1, Integer::sum);
            }
            previous = rejection.summary();
        }
    }

    private static String lead(Comparison comparison) {
        if (comparison.lead() == 0) {
            return "%s ties with %s, and comes first by name.".formatted(comparison.id(), comparison.otherId());
        }
        String criteria = comparison.differences().stream()
                .filter(difference -> difference.lead() > 0)
                .limit(CRITERIA_NAMED)
                .map(difference -> difference.criterion().name())
                .collect(Collectors.joining(", "));
        String margin = String.format(Locale.ROOT, "%.2g", comparison.lead());
        return "%s leads %s by %s, on %s.".formatted(comparison.id(), comparison.otherId(), margin, criteria);
    }

    private String filtered(int fitting) {
        if (nodes == 0) {
            return "There are no nodes.";
        }
        return nodesByCause.entrySet().stream()
                .map(cause -> cause.getValue() + " " + cause.getKey())
                .collect(Collectors.joining(", ", "%d of %d nodes fit: ".formatted(fitting, nodes), "."));
    }
}
