package io.emk.adapters.kubernetes.hosts;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.NodeViews;
import io.emk.adapters.kubernetes.internal.Selectors;
import io.emk.model.policy.hosts.WorkloadPod;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudgetStatus;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Adds the workload cluster's nodes, pods and disruption budgets to an observation that has its machines. */
final class WorkloadReader {
    static final String DRAINING_SINCE = "emk.io/draining-since";

    private static final String SCALE_DOWN_DISABLED = "cluster-autoscaler.kubernetes.io/scale-down-disabled";

    private final HostReading seen;
    private final Set<String> ownNodes;
    private final Map<String, List<PodDisruptionBudget>> budgets;

    WorkloadReader(HostReading seen, List<PodDisruptionBudget> budgets) {
        this.seen = seen;
        this.ownNodes = seen.machines.values().stream()
                .flatMap(machine -> machine.nodeName().stream())
                .collect(Collectors.toSet());
        this.budgets = budgets.stream()
                .collect(Collectors.groupingBy(budget -> budget.getMetadata().getNamespace()));
        budgets.forEach(budget -> seen.snapshot.budget(id(budget), disruptionsAllowed(budget)));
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
        List<PodDisruptionBudget> covering = budgets.getOrDefault(pod.request().namespace(), List.of()).stream()
                .filter(budget -> Selectors.matches(budget.getSpec().getSelector(), pod.labels()))
                .toList();
        view.pinned(PodRules.whyPinned(pod, !covering.isEmpty()));
        // The Eviction API lets a pod that has not started go for free. Any other under two budgets it always refuses.
        if (!pod.pending() && (covering.size() != 1 || !isExempt(pod, covering.get(0)))) {
            covering.forEach(budget -> view.budget(id(budget)));
        }
    }

    // An unready pod goes for free if its budget is met without it, or says so.
    private static boolean isExempt(HostPod pod, PodDisruptionBudget budget) {
        PodDisruptionBudgetStatus status = budget.getStatus();
        boolean met = status != null
                && count(status.getDesiredHealthy()) > 0
                && count(status.getCurrentHealthy()) >= count(status.getDesiredHealthy());
        return !pod.ready() && (met || "AlwaysAllow".equals(budget.getSpec().getUnhealthyPodEvictionPolicy()));
    }

    private static int disruptionsAllowed(PodDisruptionBudget budget) {
        PodDisruptionBudgetStatus status = budget.getStatus();
        boolean current = status != null
                && Objects.equals(
                        status.getObservedGeneration(), budget.getMetadata().getGeneration());
        return current ? count(status.getDisruptionsAllowed()) : 0;
    }

    private static int count(Integer value) {
        return Objects.requireNonNullElse(value, 0);
    }

    private static String id(HasMetadata object) {
        return object.getMetadata().getNamespace() + "/" + object.getMetadata().getName();
    }
}
