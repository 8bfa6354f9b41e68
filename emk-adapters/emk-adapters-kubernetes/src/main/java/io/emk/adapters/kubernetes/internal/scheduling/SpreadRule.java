package io.emk.adapters.kubernetes.internal.scheduling;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.Constraints;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.model.types.node.ClusterNode.Rejection.Cause;
import io.emk.model.types.node.PodRequest;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.TopologySpreadConstraint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The topology spread constraints that are {@code DoNotSchedule}. */
final class SpreadRule implements Rule {
    private static final Rejection SKEWED = new Rejection(Cause.NEIGHBOURS, "topology spread", "");

    /** All that decides which pods and nodes a constraint counts. Replicas share it. */
    private record Scope(
            PodQuery query, TopologySpreadConstraint constraint, List<String> allKeys, Constraints ofNodes) {}

    private record Skew(Spread spread, int most, Rejection unlabelled) implements Check {
        @Override
        public @Nullable Rejection against(ClusterNode node) {
            if (!node.labels().containsKey(spread.pods.key)) {
                return unlabelled;
            }
            return spread.pods.around(node) - spread.fewest() > most ? SKEWED : null;
        }
    }

    private final PaperCluster cluster;
    private final Map<Scope, Spread> spreads = new HashMap<>();

    SpreadRule(PaperCluster cluster) {
        this.cluster = cluster;
    }

    @Override
    public List<Check> checksFor(PaperPod pod, PodRequest request) {
        List<TopologySpreadConstraint> all = pod.rules.ties().spreads();
        List<String> keys =
                all.stream().map(it -> String.valueOf(it.getTopologyKey())).toList();
        List<Check> checks = new ArrayList<>();
        for (TopologySpreadConstraint constraint : all) {
            Scope scope = new Scope(PodQuery.of(pod, constraint), constraint, keys, pod.rules.constraints());
            checks.add(new Skew(
                    spreads.computeIfAbsent(scope, first -> new Spread(scope, request, cluster)),
                    requireNonNullElse(constraint.getMaxSkew(), 1)
                            - (scope.query().matches(pod, cluster) ? 1 : 0),
                    new Rejection(
                            Cause.SELECTOR, "no label %s to spread by".formatted(constraint.getTopologyKey()), "")));
        }
        return checks;
    }

    @Override
    public void nodeChanged(ClusterNode node, int change) {
        spreads.values().forEach(spread -> spread.nodeChanged(node, change));
    }

    /** The domains of one scope, and its pods in each. */
    private static final class Spread {
        final Tally pods;
        private final Scope scope;
        private final PodRequest request;
        private final Set<String> nodes = new HashSet<>();
        private final Map<String, Integer> nodesByDomain = new HashMap<>();
        private int fewest;
        private long fewestAsOf = -1;

        Spread(Scope scope, PodRequest request, PaperCluster cluster) {
            this.scope = scope;
            this.request = request;
            cluster.nodes().forEach(node -> nodeChanged(node, 1));
            // Here alone, kube-scheduler takes an empty selector to match no pod that has a node.
            boolean countsNone = new LabelSelector().equals(scope.query().selector())
                    && scope.query().shared().isEmpty();
            pods = new Tally(
                    String.valueOf(scope.constraint().getTopologyKey()),
                    scope.query().podsOf(cluster).filter(pod -> !countsNone && !pod.slim.terminating()),
                    node -> nodes.contains(node.name()));
        }

        void nodeChanged(ClusterNode node, int change) {
            if (change > 0 ? takesPart(node) && nodes.add(node.name()) : nodes.remove(node.name())) {
                Tally.add(
                        nodesByDomain,
                        node.labels().getOrDefault(scope.constraint().getTopologyKey(), ""),
                        change);
                fewestAsOf = -1;
            }
        }

        /** Returns the count in the emptiest domain, which is 0 while the domains are too few. */
        int fewest() {
            if (fewestAsOf != pods.changes()) {
                fewestAsOf = pods.changes();
                fewest = nodesByDomain.size()
                                < requireNonNullElse(scope.constraint().getMinDomains(), 1)
                        ? 0
                        : nodesByDomain.keySet().stream()
                                .mapToInt(pods::in)
                                .min()
                                .orElse(0);
            }
            return fewest;
        }

        private boolean takesPart(ClusterNode node) {
            boolean bySelector = !"Ignore".equals(scope.constraint().getNodeAffinityPolicy());
            boolean byTaints = "Honor".equals(scope.constraint().getNodeTaintsPolicy());
            return node.labels().keySet().containsAll(scope.allKeys())
                    && node.rejections(request, Resources.NONE).stream()
                            .map(Rejection::cause)
                            .noneMatch(cause ->
                                    (bySelector && cause == Cause.SELECTOR) || (byTaints && cause == Cause.TAINT));
        }
    }
}
