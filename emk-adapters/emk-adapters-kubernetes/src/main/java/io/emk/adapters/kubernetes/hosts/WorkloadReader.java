package io.emk.adapters.kubernetes.hosts;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.NodeViews;
import io.emk.adapters.kubernetes.internal.Pods;
import io.emk.adapters.kubernetes.internal.Selectors;
import io.emk.model.policy.hosts.WorkloadPod;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.Pod;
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
        workload.list(Pod.class).forEach(reader::add);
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

    void add(Pod pod) {
        String node = pod.getSpec().getNodeName();
        if (Pods.isFinished(pod) || (node == null && !isUnschedulable(pod))) {
            return;
        }
        WorkloadPod.Builder view;
        if (node != null && !ownNodes.contains(node)) {
            view = WorkloadPod.builder(NodeViews.runningPod(pod).build());
        } else {
            try {
                view = WorkloadPod.builder(NodeViews.pod(pod));
            } catch (IllegalArgumentException e) {
                // One pod that uses a newer operator must not stop the pool.
                seen.warnings.add("Pod %s: %s".formatted(id(pod), e.getMessage()));
                if (node == null) {
                    return;
                }
                view = WorkloadPod.builder(NodeViews.runningPod(pod)
                        .uncheckedConstraint("unknown operator")
                        .build());
            }
            if (node != null) {
                seen.pods.put(id(pod), pod);
                describeEviction(pod, view);
            }
        }
        PodRules.addClaims(pod, view);
        seen.snapshot.pod(view.node(node)
                .safeToEvict(PodRules.isSafeToEvict(pod))
                .terminating(pod.isMarkedForDeletion())
                .build());
    }

    private void describeEviction(Pod pod, WorkloadPod.Builder view) {
        List<PodDisruptionBudget> covering = budgets
                .getOrDefault(pod.getMetadata().getNamespace(), List.of())
                .stream()
                .filter(budget -> Selectors.matches(
                        budget.getSpec().getSelector(), pod.getMetadata().getLabels()))
                .toList();
        view.pinned(PodRules.whyPinned(pod, !covering.isEmpty()));
        covering.stream().filter(budget -> !isExempt(pod, budget)).forEach(budget -> view.budget(id(budget)));
    }

    // The Eviction API lets a pod go for free if it has not started, or is unready and the budget is met without it.
    private static boolean isExempt(Pod pod, PodDisruptionBudget budget) {
        if ("Pending".equals(pod.getStatus().getPhase())) {
            return true;
        }
        PodDisruptionBudgetStatus status = budget.getStatus();
        boolean met = status != null
                && count(status.getDesiredHealthy()) > 0
                && count(status.getCurrentHealthy()) >= count(status.getDesiredHealthy());
        boolean ready = pod.getStatus().getConditions().stream()
                .anyMatch(condition -> "Ready".equals(condition.getType()) && "True".equals(condition.getStatus()));
        return !ready && (met || "AlwaysAllow".equals(budget.getSpec().getUnhealthyPodEvictionPolicy()));
    }

    private static int disruptionsAllowed(PodDisruptionBudget budget) {
        PodDisruptionBudgetStatus status = budget.getStatus();
        boolean current = status != null
                && Objects.equals(
                        status.getObservedGeneration(), budget.getMetadata().getGeneration());
        return current ? count(status.getDisruptionsAllowed()) : 0;
    }

    // A pod that is nominated for a node is about to get it by preemption.
    private static boolean isUnschedulable(Pod pod) {
        return pod.getStatus().getNominatedNodeName() == null
                && pod.getStatus().getConditions().stream()
                        .anyMatch(condition -> "PodScheduled".equals(condition.getType())
                                && "Unschedulable".equals(condition.getReason()));
    }

    private static int count(Integer value) {
        return Objects.requireNonNullElse(value, 0);
    }

    private static String id(HasMetadata object) {
        return object.getMetadata().getNamespace() + "/" + object.getMetadata().getName();
    }
}
