package io.emk.adapters.kubernetes.hosts;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.NodeViews;
import io.emk.adapters.kubernetes.internal.PodRules;
import io.emk.adapters.kubernetes.internal.SlimBudget;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.policy.hosts.WorkloadPod;
import io.fabric8.kubernetes.api.model.Node;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Adds the workload cluster's nodes, pods and disruption budgets to an observation that has its machines. */
final class WorkloadReader {
    static final String DRAINING_SINCE = "emk.io/draining-since";

    private static final String SCALE_DOWN_DISABLED = "cluster-autoscaler.kubernetes.io/scale-down-disabled";

    private final HostReading seen;
    private final Set<String> ownNodes;
    private final Function<String, Collection<SlimBudget>> budgetsIn;
    private final Set<String> budgetsAdded = new HashSet<>();

    WorkloadReader(HostReading seen, Function<String, Collection<SlimBudget>> budgetsIn) {
        this.seen = seen;
        this.budgetsIn = budgetsIn;
        this.ownNodes = seen.machines.values().stream()
                .flatMap(machine -> machine.nodeName().stream())
                .collect(Collectors.toSet());
    }

    /** Of the pods that have no node, it reads only those whose {@code namespace/name} is {@code waiting}. */
    static void read(Informers workload, HostReading seen, Predicate<String> waiting) {
        WorkloadReader reader = new WorkloadReader(seen, SlimBudget.index(workload)::in);
        workload.list(Node.class).forEach(reader::add);
        Index<SlimPod> pods = SlimPod.indexWithRules(workload);
        for (String namespace : pods.namespaces()) {
            pods.in(namespace).stream()
                    .filter(pod -> !pod.node().isEmpty() || waiting.test(namespace + "/" + pod.name()))
                    .forEach(pod -> reader.add(namespace, pod));
        }
    }

    /** Returns the {@code namespace/name} of each pod that has no node, in a new set. */
    static Set<String> waitingPods(Informers workload) {
        Index<SlimPod> pods = SlimPod.indexWithRules(workload);
        return pods.namespaces().stream()
                .flatMap(namespace -> pods.in(namespace).stream()
                        .filter(pod -> pod.node().isEmpty())
                        .map(pod -> namespace + "/" + pod.name()))
                .collect(Collectors.toCollection(HashSet::new));
    }

    static boolean isDraining(Node node) {
        return node.getMetadata().getAnnotations().containsKey(DRAINING_SINCE);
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

    /** Passes over a pod that takes no room and waits for none. */
    void add(String namespace, SlimPod pod) {
        PodRules rules = pod.rules();
        boolean waits = pod.node().isEmpty();
        if (rules == null || (waits && !rules.unschedulable())) {
            return;
        }
        String id = namespace + "/" + pod.name();
        boolean isOwn = ownNodes.contains(pod.node());
        if (rules.problem() != null && (isOwn || waits)) {
            seen.warnings.add("Pod %s: %s".formatted(id, rules.problem()));
            if (waits) {
                return;
            }
        }
        WorkloadPod.Builder view = WorkloadPod.builder(
                rules.constraints().addTo(pod.toRequest(namespace)).build());
        if (isOwn) {
            seen.pods.put(id, pod);
            describeEviction(namespace, pod, rules, view);
        }
        rules.claims().forEach(claim -> view.claim(claim.getKey(), claim.getValue()));
        seen.snapshot.pod(view.node(waits ? null : pod.node())
                .safeToEvict(rules.safeToEvict())
                .terminating(pod.terminating())
                .build());
    }

    private void describeEviction(String namespace, SlimPod pod, PodRules rules, WorkloadPod.Builder view) {
        List<SlimBudget> covering = SlimBudget.selecting(budgetsIn.apply(namespace), pod.labels());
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
