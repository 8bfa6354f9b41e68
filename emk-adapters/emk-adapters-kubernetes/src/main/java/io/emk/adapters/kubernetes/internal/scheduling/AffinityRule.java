package io.emk.adapters.kubernetes.internal.scheduling;

import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.model.types.node.ClusterNode.Rejection.Cause;
import io.emk.model.types.node.PodRequest;
import io.fabric8.kubernetes.api.model.PodAffinityTerm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Required pod affinity and anti-affinity. */
final class AffinityRule implements Rule {
    private static final Rejection NOT_ATTRACTED = new Rejection(Cause.NEIGHBOURS, "pod affinity not met", "");
    private static final Rejection REPELLED = new Rejection(Cause.CONFLICT, "pod anti-affinity", "");

    /** The pods that match all the queries, by the domains of a label. */
    private record Term(List<PodQuery> queries, String key) {}

    /** {@code home} is the node that the pod really runs on, or empty. */
    private record Attraction(PaperCluster cluster, List<Tally> terms, boolean attractsItself, String home)
            implements Check {
        @Override
        public @Nullable Rejection against(ClusterNode node) {
            // The first of a group of pods that attract each other could otherwise never start.
            boolean isFirst = attractsItself && terms.stream().allMatch(Tally::isEmpty);
            return terms.stream().allMatch(it -> isFirst ? mayStartOn(node, it.key) : it.around(node) > 0)
                    ? null
                    : NOT_ATTRACTED;
        }

        /** While its old node is being drained, a pod that is stopping there still attracts its replacement. */
        private boolean mayStartOn(ClusterNode node, String key) {
            ClusterNode old = cluster.node(home);
            String domain = node.labels().get(key);
            return domain != null && (old == null || domain.equals(old.labels().getOrDefault(key, domain)));
        }
    }

    private record Repulsion(Set<Tally> terms) implements Check {
        @Override
        public @Nullable Rejection against(ClusterNode node) {
            return terms.stream().anyMatch(it -> it.around(node) > 0) ? REPELLED : null;
        }
    }

    private final PaperCluster cluster;
    private final Map<Term, Tally> matching = new HashMap<>();
    private final Map<Term, Tally> repelling = new HashMap<>();

    AffinityRule(PaperCluster cluster) {
        this.cluster = cluster;
        Map<Term, List<PaperPod>> owners = new HashMap<>();
        cluster.pods()
                .forEach(pod -> repulsionsOf(pod)
                        .forEach(term -> owners.computeIfAbsent(term, first -> new ArrayList<>())
                                .add(pod)));
        owners.forEach((term, pods) -> repelling.put(term, new Tally(term.key(), pods.stream())));
    }

    @Override
    public List<Check> checksFor(PaperPod pod, PodRequest request) {
        List<Check> checks = new ArrayList<>();
        List<PodAffinityTerm> attractions = pod.rules.ties().attractions();
        if (!attractions.isEmpty()) {
            // Only a pod that matches all the terms counts for any of them.
            List<PodQuery> queries =
                    attractions.stream().map(it -> PodQuery.of(pod, it)).toList();
            checks.add(new Attraction(
                    cluster,
                    attractions.stream()
                            .map(it -> tally(new Term(queries, String.valueOf(it.getTopologyKey()))))
                            .toList(),
                    matchesAll(queries, pod),
                    pod.slim.node()));
        }
        Set<Tally> repulsions = new HashSet<>();
        repulsionsOf(pod).forEach(term -> repulsions.add(tally(term)));
        // Anti-affinity works both ways: that of a running pod keeps a newcomer off too.
        repelling.forEach((term, owners) -> {
            if (matchesAll(term.queries(), pod)) {
                repulsions.add(owners);
            }
        });
        if (!repulsions.isEmpty()) {
            checks.add(new Repulsion(repulsions));
        }
        return checks;
    }

    private static Stream<Term> repulsionsOf(PaperPod pod) {
        return pod.rules.ties().repulsions().stream()
                .map(it -> new Term(List.of(PodQuery.of(pod, it)), String.valueOf(it.getTopologyKey())));
    }

    private Tally tally(Term term) {
        return matching.computeIfAbsent(
                term,
                first -> new Tally(
                        term.key(),
                        term.queries().get(0).podsOf(cluster).filter(pod -> matchesAll(term.queries(), pod))));
    }

    private boolean matchesAll(List<PodQuery> queries, PaperPod pod) {
        return queries.stream().allMatch(query -> query.matches(pod, cluster));
    }
}
