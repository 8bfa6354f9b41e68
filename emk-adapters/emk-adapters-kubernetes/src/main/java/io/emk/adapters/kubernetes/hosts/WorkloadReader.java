package io.emk.adapters.kubernetes.hosts;

import static java.util.Objects.requireNonNull;

import io.emk.adapters.kubernetes.internal.PodRules;
import io.emk.adapters.kubernetes.internal.SlimBudget;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.adapters.kubernetes.internal.scheduling.ClusterObjects;
import io.emk.adapters.kubernetes.internal.scheduling.PaperCluster;
import io.emk.model.policy.hosts.WorkloadPod;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import io.fabric8.kubernetes.api.model.Node;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Adds the workload cluster's nodes, pods, disruption budgets and scheduling rules to a reading that has its machines. */
final class WorkloadReader {
    static final String DRAINING_SINCE = "emk.io/draining-since";

    private static final String SCALE_DOWN_DISABLED = "cluster-autoscaler.kubernetes.io/scale-down-disabled";

    private final HostReading seen;
    private final Set<String> ownNodes;
    private final WorkloadObjects workload;
    private final Set<String> budgetsAdded = new HashSet<>();

    private WorkloadReader(HostReading seen, WorkloadObjects workload) {
        this.seen = seen;
        this.workload = workload;
        this.ownNodes = seen.machines.values().stream()
                .flatMap(machine -> machine.nodeName().stream())
                .collect(Collectors.toSet());
    }

    /** Takes the size of each of the pool's hosts, by the name of its node. */
    static void read(WorkloadObjects workload, HostReading seen, Map<String, Resources> sizeByNode) {
        WorkloadReader reader = new WorkloadReader(seen, workload);
        StatedAmounts stated = new StatedAmounts(workload, seen);
        List<ClusterNode> nodes = new ArrayList<>();
        for (Node node : workload.nodes()) {
            nodes.add(
                    stated.view(node, sizeByNode.getOrDefault(node.getMetadata().getName(), Resources.NONE)));
            reader.addIfOwn(node);
        }
        nodes.forEach(seen.snapshot::node);
        workload.pods().forEach((namespace, pods) -> pods.forEach(pod -> reader.add(namespace, pod)));
        ClusterObjects cluster = new ClusterObjects(
                nodes,
                workload.pods(),
                ClusterObjects.labelsOf(workload.namespaces()),
                workload.storage(),
                reader.ownNodes);
        seen.snapshot.layouts(() -> new PaperCluster(cluster));
    }

    static boolean isDraining(Node node) {
        return node.getMetadata().getAnnotations().containsKey(DRAINING_SINCE);
    }

    private void addIfOwn(Node node) {
        String name = node.getMetadata().getName();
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

    private void add(String namespace, SlimPod pod) {
        PodRules rules = requireNonNull(pod.rules());
        boolean waits = pod.node().isEmpty();
        String id = namespace + "/" + pod.name();
        boolean isOwn = ownNodes.contains(pod.node());
        if (rules.problem() != null && (isOwn || waits)) {
            seen.warnings.add("Pod %s: %s".formatted(id, rules.problem()));
            if (waits) {
                return;
            }
        }
        PodRequest.Builder request = rules.constraints().addTo(pod.toRequest(namespace));
        if (rules.problem() != null) {
            request.uncheckedConstraint("unknown operator");
        }
        if (pod.hasDeviceClaims()) {
            workload.devices().addTo(request, namespace, pod);
        }
        WorkloadPod.Builder view = WorkloadPod.builder(request.build());
        if (isOwn) {
            seen.pods.put(id, pod);
            describeEviction(namespace, pod, rules, view);
        }

        seen.snapshot.pod(view.node(waits ? null : pod.node())
                .safeToEvict(rules.safeToEvict())
                .terminating(pod.terminating())
                .build());
    }

    private void describeEviction(String namespace, SlimPod pod, PodRules rules, WorkloadPod.Builder view) {
        List<SlimBudget> covering = SlimBudget.selecting(workload.budgetsIn().apply(namespace), pod.labels());
        boolean isUnguardedSystemPod = namespace.equals("kube-system") && covering.isEmpty() && !rules.safeToEvict();
        view.pinned(
                rules.pinned() == null && isUnguardedSystemPod
                        ? "is in kube-system and has no disruption budget"
                        : rules.pinned());
        for (SlimBudget budget : SlimBudget.withASay(covering, rules.pending(), pod.ready())) {
            String id = namespace + "/" + budget.name();
            if (budgetsAdded.add(id)) {
                seen.snapshot.budget(id, budget.allowed());
            }
            view.budget(id);
        }
    }
}
