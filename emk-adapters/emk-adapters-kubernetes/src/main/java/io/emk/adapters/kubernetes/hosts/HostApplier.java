package io.emk.adapters.kubernetes.hosts;

import io.emk.adapters.kubernetes.internal.Evictions;
import io.emk.adapters.kubernetes.internal.Patches;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.internal.clusterapi.Machine;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.emk.adapters.kubernetes.internal.hosts.BareMetalHost;
import io.emk.adapters.spec.internal.Reference;
import io.emk.model.policy.hosts.HostPlan;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies plans for pools of hosts. Thread-safe. */
public final class HostApplier {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    // Set on a node that somebody else had cordoned before its drain, so that calling the drain off leaves it so.
    private static final String WAS_CORDONED = "emk.io/was-cordoned";

    /**
     * What came of a plan.
     *
     * @param applied the changes that were made
     * @param refusedEvictions the server's words for each eviction that failed, which stops nothing
     * @param failure what stopped the rest of the plan, if anything did
     */
    public record Report(
            List<HostPlan.Change> applied, List<String> refusedEvictions, Optional<KubernetesClientException> failure) {
        /** Returns the report of applying nothing. */
        public static Report empty() {
            return new Report(List.of(), List.of(), Optional.empty());
        }
    }

    private final KubernetesClient management;
    private final KubernetesClient workload;

    /** Writes through clients that stay the caller's to close. They may be the same. */
    public HostApplier(KubernetesClient management, KubernetesClient workload) {
        // A write is not repeated, since the next plan knows better what is still right.
        this.management = Requests.once(management, TIMEOUT);
        this.workload = Requests.once(workload, TIMEOUT);
    }

    /**
     * Makes a plan's changes in order, whatever the pool's mode, up to the first that fails.
     *
     * @param seen what the plan was made from, by {@link HostSnapshotReader#readAfresh}
     */
    public Report apply(HostReading seen, HostPlan plan) {
        List<HostPlan.Change> applied = new ArrayList<>();
        List<String> refused = new ArrayList<>();
        // Each write names a version, so that a replaced leader's cannot undo its successor's.
        Map<String, Machine> machines = new HashMap<>(seen.machines);
        for (HostPlan.Change change : plan.changes()) {
            try {
                if (apply(change, seen, machines, plan, refused)) {
                    applied.add(change);
                }
            } catch (KubernetesClientException e) {
                return new Report(List.copyOf(applied), List.copyOf(refused), Optional.of(e));
            }
        }
        return new Report(List.copyOf(applied), List.copyOf(refused), Optional.empty());
    }

    /**
     * Undoes what a pool had begun and will not finish: it reopens the nodes that are being drained, and withdraws the
     * hosts that are chosen. It reads them itself, so it also works for a pool that can no longer be planned.
     *
     * @throws KubernetesClientException if a request fails
     */
    public void letGo(HostPoolResource pool) {
        Reference deployment = Objects.requireNonNull(pool.getSpec().machineDeployment, "machineDeployment");
        for (Machine machine : unlessUninstalled(() -> MachineDeployment.machinesOf(management, deployment))) {
            machine.nodeName()
                    .map(name -> workload.nodes().withName(name).get())
                    .filter(WorkloadReader::isDraining)
                    .ifPresent(node -> setDraining(node, null));
        }
        unlessUninstalled(() -> BareMetalHost.list(management, deployment.namespace())).stream()
                .filter(host -> host.isChosenFor(pool.getMetadata().getName()))
                .forEach(host -> host.setChosenFor(management, null));
    }

    private static <T> List<T> unlessUninstalled(Supplier<List<T>> list) {
        try {
            return list.get();
        } catch (KubernetesClientException e) {
            if (e.getCode() != 404) {
                throw e;
            }
            return List.of();
        }
    }

    private boolean apply(
            HostPlan.Change change,
            HostReading seen,
            Map<String, Machine> machines,
            HostPlan plan,
            List<String> refused) {
        String name = change.subject();
        switch (change.action()) {
            case CHOOSE_HOST -> subject(seen.hosts, change).setChosenFor(management, seen.pool);
            case WITHDRAW_HOST -> subject(seen.hosts, change).setChosenFor(management, null);
            case START_DRAIN -> setDraining(subject(seen.nodes, change), seen.now.toString());
            case CANCEL_DRAIN -> setDraining(subject(seen.nodes, change), null);
            case EVICT_POD -> {
                String namespace = name.substring(0, name.indexOf('/'));
                return Evictions.evict(
                        workload, namespace, subject(seen.pods, change), false, it -> refused.add(it.message()));
            }
            case SKIP_DRAIN -> machines.put(name, subject(machines, change).skipDrain(management));
            case MARK_MACHINE -> machines.put(name, subject(machines, change).setMarked(management, true));
            case UNMARK_MACHINE -> machines.put(name, subject(machines, change).setMarked(management, false));
            case DELETE_MACHINE -> subject(machines, change).delete(management);
            case SET_REPLICAS -> seen.deployment.scale(management, plan.replicasAfter());
        }
        return true;
    }

    private void setDraining(Node node, @Nullable String since) {
        boolean starts = since != null;
        boolean cordonedByOthers = Boolean.TRUE.equals(node.getSpec().getUnschedulable())
                && (starts || node.getMetadata().getAnnotations().containsKey(WAS_CORDONED));
        Map<String, @Nullable String> annotations = new HashMap<>();
        annotations.put(WorkloadReader.DRAINING_SINCE, since);
        annotations.put(WAS_CORDONED, starts && cordonedByOthers ? "true" : null);
        Map<String, ?> metadata = Map.of(
                "annotations",
                annotations,
                "resourceVersion",
                node.getMetadata().getResourceVersion());
        Patches.merge(
                workload.resource(node),
                Map.of("metadata", metadata, "spec", Map.of("unschedulable", starts || cordonedByOthers)));
    }

    private static <T> T subject(Map<String, T> objects, HostPlan.Change change) {
        T found = objects.get(change.subject());
        if (found == null) {
            throw new IllegalArgumentException(
                    "'%s' was not read. Apply a plan with the reading that it was made from.".formatted(change));
        }
        return found;
    }
}
