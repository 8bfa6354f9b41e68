package io.emk.adapters.kubernetes.placement;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.Selectors;
import io.emk.model.policy.placement.PlacementSnapshot;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.model.types.node.ClusterNode.Rejection.Cause;
import io.emk.model.types.node.PodRequest;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.PodAffinityTerm;
import io.fabric8.kubernetes.api.model.TopologySpreadConstraint;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies kube-scheduler's hard rules between pods to saved objects: host ports, required pod affinity and anti-affinity,
 * and topology spread. The extender needs none of this, since the scheduler has applied them before it calls.
 */
final class NeighbourRules implements PlacementSnapshot.Neighbours {
    /** What {@code Constraints} calls these rules. */
    static final Set<String> CHECKED =
            Set.of("host ports", "required pod affinity", "required pod anti-affinity", "topology spread");

    private record Resident(Neighbour pod, ClusterNode node) {}

    /** The nodes that have one value of a label, such as a zone. */
    private record Domain(String key, String value) {}

    private final Map<String, ClusterNode> nodes = new HashMap<>();
    private final Map<String, Neighbour> pending = new HashMap<>();
    private final List<Resident> running = new ArrayList<>();
    private final Function<String, Map<String, String>> namespaceLabels;
    private final boolean anyRules;

    /** Takes the pods that run and those that wait. */
    NeighbourRules(
            Collection<ClusterNode> all, List<Neighbour> pods, Function<String, Map<String, String>> namespaceLabels) {
        this.namespaceLabels = namespaceLabels;
        all.forEach(node -> nodes.put(node.name(), node));
        for (Neighbour pod : pods) {
            ClusterNode node = nodes.get(pod.node());
            if (node != null) {
                running.add(new Resident(pod, node));
            } else {
                pending.put(pod.id(), pod);
            }
        }
        anyRules = pods.stream()
                .anyMatch(it -> !it.repulsions().isEmpty() || (it.node().isEmpty() && it.hasRules()));
    }

    @Override
    public Map<String, List<Rejection>> against(PodRequest request, Map<String, String> placed) {
        Neighbour pod = pending.get(request.id());
        if (pod == null || !anyRules) {
            return Map.of();
        }
        List<Resident> residents = new ArrayList<>(running);
        placed.forEach((id, node) ->
                residents.add(new Resident(requireNonNull(pending.get(id)), requireNonNull(nodes.get(node)))));

        Map<String, List<Rejection>> barred = new HashMap<>();
        Set<String> portTaken = new HashSet<>();
        residents.stream()
                .filter(it -> pod.sharesAHostPortWith(it.pod()))
                .forEach(it -> portTaken.add(it.node().name()));
        bar(barred, "host port taken", node -> portTaken.contains(node.name()));
        bar(barred, "pod affinity not met", lacksAttraction(pod, residents));
        bar(barred, "pod anti-affinity", isRepelled(pod, residents));
        for (TopologySpreadConstraint spread : pod.spreads()) {
            bar(barred, "topology spread", wouldSkew(pod, request, spread, residents));
        }
        return barred;
    }

    private void bar(Map<String, List<Rejection>> barred, String summary, Predicate<ClusterNode> fails) {
        Rejection rejection = new Rejection(Cause.NEIGHBOURS, summary, "");
        nodes.values().stream()
                .filter(fails)
                .forEach(node -> barred.computeIfAbsent(node.name(), unused -> new ArrayList<>())
                        .add(rejection));
    }

    private Predicate<ClusterNode> lacksAttraction(Neighbour pod, List<Resident> residents) {
        List<PodAffinityTerm> terms = pod.attractions();
        Predicate<Neighbour> meetsAll = other -> terms.stream().allMatch(term -> selects(pod, term, other));
        Set<Domain> met = new HashSet<>();
        for (Resident resident : terms.isEmpty() ? List.<Resident>of() : residents) {
            if (meetsAll.test(resident.pod())) {
                terms.forEach(
                        term -> domainOf(resident.node(), term.getTopologyKey()).forEach(met::add));
            }
        }
        // The first of a group of pods that attract each other could otherwise never start.
        boolean isFirst = met.isEmpty() && meetsAll.test(pod);
        return node -> !terms.stream()
                .allMatch(term -> domainOf(node, term.getTopologyKey()).anyMatch(it -> isFirst || met.contains(it)));
    }

    /** Anti-affinity works both ways: that of a running pod keeps a newcomer off too. */
    private Predicate<ClusterNode> isRepelled(Neighbour pod, List<Resident> residents) {
        Set<Domain> closed = new HashSet<>();
        for (Resident resident : residents) {
            addClosedDomains(closed, pod, resident.pod(), resident.node());
            addClosedDomains(closed, resident.pod(), pod, resident.node());
        }
        return node -> !closed.isEmpty()
                && node.labels().entrySet().stream()
                        .anyMatch(it -> closed.contains(new Domain(it.getKey(), it.getValue())));
    }

    private void addClosedDomains(Set<Domain> closed, Neighbour repelling, Neighbour other, ClusterNode node) {
        for (PodAffinityTerm term : repelling.repulsions()) {
            if (selects(repelling, term, other)) {
                domainOf(node, term.getTopologyKey()).forEach(closed::add);
            }
        }
    }

    private Predicate<ClusterNode> wouldSkew(
            Neighbour pod, PodRequest request, TopologySpreadConstraint spread, List<Resident> residents) {
        String key = String.valueOf(spread.getTopologyKey());
        Map<String, String> domainByNode = new HashMap<>();
        nodes.values().stream()
                .filter(node -> takesPart(node, pod, request, spread))
                .forEach(node -> domainByNode.put(node.name(), node.labels().getOrDefault(key, "")));
        Map<String, Integer> counts = new HashMap<>();
        domainByNode.values().forEach(domain -> counts.put(domain, 0));
        Predicate<Neighbour> counted = other -> other.namespace().equals(pod.namespace())
                && !other.terminating()
                && pod.selects(spread.getLabelSelector(), spread.getMatchLabelKeys(), List.of(), other);
        // Here alone, kube-scheduler takes an empty selector to match no pod that has a node.
        boolean countsNone = new LabelSelector().equals(spread.getLabelSelector())
                && spread.getMatchLabelKeys().stream().noneMatch(pod.labels()::containsKey);
        for (Resident resident : countsNone ? List.<Resident>of() : residents) {
            String domain = domainByNode.get(resident.node().name());
            if (domain != null && counted.test(resident.pod())) {
                counts.merge(domain, 1, Integer::sum);
            }
        }
        int fewest = counts.size() < Math.max(1, requireNonNullElse(spread.getMinDomains(), 1))
                ? 0
                : Collections.min(counts.values());
        int most = fewest + requireNonNullElse(spread.getMaxSkew(), 1) - (counted.test(pod) ? 1 : 0);
        return node -> !node.labels().containsKey(key)
                || counts.getOrDefault(node.labels().get(key), 0) > most;
    }

    private static boolean takesPart(
            ClusterNode node, Neighbour pod, PodRequest request, TopologySpreadConstraint spread) {
        return pod.spreads().stream().allMatch(it -> node.labels().containsKey(String.valueOf(it.getTopologyKey())))
                && node.rejections(request, Resources.NONE).stream()
                        .noneMatch(
                                it -> (it.cause() == Cause.SELECTOR && !"Ignore".equals(spread.getNodeAffinityPolicy()))
                                        || (it.cause() == Cause.TAINT && "Honor".equals(spread.getNodeTaintsPolicy())));
    }

    private boolean selects(Neighbour owner, PodAffinityTerm term, Neighbour other) {
        boolean namesNone = term.getNamespaces().isEmpty() && term.getNamespaceSelector() == null;
        boolean inNamespace = namesNone
                ? other.namespace().equals(owner.namespace())
                : (term.getNamespaces().contains(other.namespace())
                        || Selectors.matches(term.getNamespaceSelector(), namespaceLabels.apply(other.namespace())));
        return inNamespace
                && owner.selects(term.getLabelSelector(), term.getMatchLabelKeys(), term.getMismatchLabelKeys(), other);
    }

    private static Stream<Domain> domainOf(ClusterNode node, @Nullable String key) {
        return Stream.ofNullable(key)
                .filter(node.labels()::containsKey)
                .map(it -> new Domain(it, node.labels().getOrDefault(it, "")));
    }
}
