package io.emk.adapters.kubernetes.hosts;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.NodeViews;
import io.emk.adapters.kubernetes.internal.Selectors;
import io.emk.adapters.kubernetes.internal.SlimBudget;
import io.emk.model.policy.hosts.WorkloadPod;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Adds the workload cluster's nodes, pods and disruption budgets to an observation that has its machines. */
final class WorkloadReader {
    static final String DRAINING_SINCE = "emk.io/draining-since";

    private static final String SCALE_DOWN_DISABLED = "cluster-autoscaler.kubernetes.io/scale-down-disabled";

    private final HostReading seen;
    private final Set<String> ownNodes;
    private final Map<String, List<SlimBudget>> budgets;

    WorkloadReader(HostReading seen, List<PodDisruptionBudget> budgets) {
        this.seen = seen;
        this.ownNodes = seen.machines.values().stream()
                .flatMap(machine -> machine.nodeName().stream())
                .collect(Collectors.toSet());
        this.budgets = budgets.stream()
                .collect(Collectors.groupingBy(
                        budget -> budget.getMetadata().getNamespace(),
                        Collectors.mapping(SlimBudget::of, Collectors.toList())));
        this.budgets.forEach((namespace, own) ->
                own.forEach(budget -> seen.snapshot.budget(id(namespace, budget), budget.allowed())));
    }

    static void read(Informers workload, HostReading seen) {
        WorkloadReader reader = new WorkloadReader(seen, workload.list(PodDisruptionBudget.class));
        workload.list(Node.class).forEach(reader::add);
        Index<HostPod> pods = HostPod.index(workload);
        pods.namespaces().forEach(namespace -> pods.in(namespace).forEach(reader::add));
    }

    void add(Node node) {
        String name = node.getMetadata().getName();
        seen.snapshot.node(NodeViews.node(node));
        if (!ownNodes.contains(name)) {
            return;
        }
        seen.nodes.put(name, node);
        Map<String, String> annotations = node.getMetadata().getAnnotations();
        if ("true".equals(annotations.get(SCALE_DOWN_DISABLED))) {
            seen.snapshot.keep(name, "it has the annotation " + SCALE_DOWN_DISABLED);
        }
        String since = annotations.get(DRAINING_SINCE);
        if (since != null) {
            try {
                seen.snapshot.draining(name, Instant.parse(since));
            } catch (DateTimeException e) {
                seen.warnings.add(
                        "%s of node %s is '%s', which is no time. Remove it.".formatted(DRAINING_SINCE, name, since));
            }
        }
    }

    void add(HostPod pod) {
        boolean isOwn = pod.node() != null && ownNodes.contains(pod.node());
        if (pod.problem() != null && (isOwn || pod.node() == null)) {
            seen.warnings.add("Pod %s: %s".formatted(pod.request().id(), pod.problem()));
            if (pod.node() == null) {
                return;
            }
        }
        WorkloadPod.Builder view = WorkloadPod.builder(pod.request());
        if (isOwn) {
            seen.pods.put(pod.request().id(), pod);
            describeEviction(pod, view);
        }
        pod.claims().forEach(claim -> view.claim(claim.getKey(), claim.getValue()));
        seen.snapshot.pod(view.node(pod.node())
                .safeToEvict(pod.safeToEvict())
                .terminating(pod.terminating())
                .build());
    }

    private void describeEviction(HostPod pod, WorkloadPod.Builder view) {
        String namespace = pod.request().namespace();
        List<SlimBudget> covering = budgets.getOrDefault(namespace, List.of()).stream()
                .filter(budget -> Selectors.matches(budget.selector(), pod.labels()))
                .toList();
        view.pinned(PodRules.whyPinned(pod, !covering.isEmpty()));
        SlimBudget.withASay(covering, pod.pending(), pod.ready()).forEach(budget -> view.budget(id(namespace, budget)));
    }

    private static String id(String namespace, SlimBudget budget) {
        return namespace + "/" + budget.name();
    }
}
