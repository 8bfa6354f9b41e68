package io.emk.adapters.kubernetes.internal.scheduling;

import static java.util.Objects.requireNonNull;

import io.emk.adapters.spec.internal.Namespaces;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Layout;
import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.model.types.node.ClusterNode.Rejection.Cause;
import io.emk.model.types.node.PodRequest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies kube-scheduler's rules between pods, volumes and nodes to a cluster that a planner changes on paper. The extender
 * needs none of this, since the scheduler has applied them before it calls.
 */
public final class PaperCluster implements Layout {
    private static final Rule.Check GATED =
            new Rule.Never(new Rejection(Cause.READINESS, "held by a scheduling gate", ""));

    private final ClusterObjects objects;
    private final Map<String, ClusterNode> nodes = new HashMap<>();
    private final Map<String, Map<String, PaperPod>> podsByNamespace = new HashMap<>();
    private final Map<String, List<PaperPod>> podsByNode = new HashMap<>();
    private final Map<PaperPod, List<Rule.Check>> checks = new HashMap<>();
    private final List<Rule> rules = new ArrayList<>();
    private @Nullable ExpectedDaemons daemons;

    /** Starts as the cluster is. The further rules must be new, too. */
    public PaperCluster(ClusterObjects objects, Rule... further) {
        this.objects = objects;
        objects.nodes().forEach(node -> nodes.put(node.name(), node));
        objects.pods().forEach((namespace, pods) -> {
            Map<String, PaperPod> byName = podsByNamespace.computeIfAbsent(namespace, first -> new HashMap<>());
            pods.forEach(pod -> byName.put(pod.name(), new PaperPod(namespace, pod)));
        });
        rules.addAll(List.of(
                new ExclusiveRule(), new AffinityRule(this), new SpreadRule(this), new VolumeRule(objects.storage())));
        rules.addAll(List.of(further));
        pods().forEach(pod -> {
            ClusterNode node = nodes.get(pod.slim.node());
            if (node != null) {
                move(pod, node, 1);
            }
        });
    }

    @Override
    public List<Rejection> against(PodRequest pod, ClusterNode node) {
        List<Rule.Check> demands = checksFor(pod);
        return demands.isEmpty()
                ? List.of()
                : demands.stream()
                        .map(check -> check.against(node))
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList();
    }

    @Override
    public Object kindOf(PodRequest pod) {
        return checksFor(pod);
    }

    @Override
    public void place(PodRequest pod, ClusterNode node) {
        move(find(pod), requireNonNull(nodes.get(node.name())), 1);
    }

    @Override
    public void lift(PodRequest pod, ClusterNode node) {
        move(find(pod), requireNonNull(nodes.get(node.name())), -1);
    }

    @Override
    public void add(ClusterNode node) {
        if (daemons == null) {
            daemons = new ExpectedDaemons(objects, pods());
        }
        nodes.put(node.name(), node);
        rules.forEach(rule -> rule.nodeChanged(node, 1));
        daemons.on(node).forEach(pod -> move(pod, node, 1));
    }

    @Override
    public void remove(ClusterNode node) {
        List.copyOf(podsByNode.getOrDefault(node.name(), List.of())).forEach(pod -> move(pod, node, -1));
        nodes.remove(node.name());
        rules.forEach(rule -> rule.nodeChanged(node, -1));
    }

    @Nullable
    ClusterNode node(String name) {
        return nodes.get(name);
    }

    Collection<ClusterNode> nodes() {
        return nodes.values();
    }

    Set<String> namespaces() {
        return podsByNamespace.keySet();
    }

    Stream<PaperPod> pods() {
        return namespaces().stream().flatMap(this::podsIn);
    }

    Stream<PaperPod> podsIn(String namespace) {
        return podsByNamespace.getOrDefault(namespace, Map.of()).values().stream();
    }

    /** Returns a namespace's labels, with the one that the API server gives every namespace. */
    Map<String, String> labelsOf(String namespace) {
        Map<String, String> labels = new HashMap<>(objects.namespaceLabels().getOrDefault(namespace, Map.of()));
        labels.put(Namespaces.NAME_LABEL, namespace);
        return labels;
    }

    private PaperPod find(PodRequest pod) {
        return requireNonNull(
                podsByNamespace.getOrDefault(pod.namespace(), Map.of()).get(pod.name()));
    }

    private List<Rule.Check> checksFor(PodRequest request) {
        return checks.computeIfAbsent(
                find(request),
                pod -> pod.rules.ties().gated()
                        ? List.of(GATED)
                        : rules.stream()
                                .flatMap(rule -> rule.checksFor(pod, request).stream())
                                .toList());
    }

    private void move(PaperPod pod, ClusterNode node, int change) {
        List<PaperPod> residents = podsByNode.computeIfAbsent(node.name(), first -> new ArrayList<>());
        if (change > 0) {
            residents.add(pod);
            pod.nodes.add(node);
        } else {
            residents.remove(pod);
            pod.nodes.removeIf(it -> it.name().equals(node.name()));
        }
        pod.tallies.forEach(tally -> tally.add(node, change));
        rules.forEach(rule -> rule.moved(pod, node, change));
    }
}
