package io.emk.adapters.kubernetes.hosts;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Json;
import io.emk.adapters.kubernetes.internal.UnusableResourceException;
import io.emk.adapters.kubernetes.internal.clusterapi.Machine;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.emk.adapters.kubernetes.internal.hosts.BareMetalHost;
import io.emk.adapters.spec.internal.HostPoolSpec;
import io.emk.adapters.spec.internal.Reference;
import io.emk.model.policy.hosts.HostSettings;
import io.emk.model.policy.hosts.PoolMachine;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Reads a pool from the management cluster, which has the hosts and machines, and the workload cluster, which has the
 * nodes and pods. They may be the same. Thread-safe.
 *
 * <p>All methods throw {@link IllegalArgumentException} for a bad spec, {@link UnusableResourceException} for a pool that is
 * not set up, and {@link KubernetesClientException} if a server refuses.
 */
public final class HostSnapshotReader {
    private static final int MAX_LABEL_VALUE = 63;

    private final KubernetesClient management;
    private final Informers managementCache;
    private final Informers workloadCache;
    private final Clock clock;

    /** Reads through a client and informers that stay the caller's to close. Nothing is watched before the first read. */
    public HostSnapshotReader(
            KubernetesClient management, Informers managementCache, Informers workloadCache, Clock clock) {
        this.management = management;
        this.managementCache = managementCache;
        this.workloadCache = workloadCache;
        this.clock = clock;
    }

    /** Reads from the informers. It is cheap, and enough to see whether anything needs doing. */
    public HostReading read(HostPoolResource pool) {
        return read(pool, List.of());
    }

    /** Does the same among other pools whose nodes are in the same cluster, and leaves out the waiting pods that those see to. */
    public HostReading read(HostPoolResource pool, Collection<HostPoolResource> all) {
        return readAmong(pool, all, false);
    }

    /**
     * Reads the MachineDeployment, machines and hosts from the API server. Act only on this: their three caches can lag
     * by different amounts, and together show a state that never was.
     */
    public HostReading readAfresh(HostPoolResource pool) {
        return readAfresh(pool, List.of());
    }

    /** Does the same among other pools, as {@link #read(HostPoolResource, Collection)} does. */
    public HostReading readAfresh(HostPoolResource pool, Collection<HostPoolResource> all) {
        return readAmong(pool, all, true);
    }

    private HostReading readAmong(HostPoolResource pool, Collection<HostPoolResource> all, boolean afresh) {
        Set<String> elsewhere = WaitingPods.servedElsewhere(
                pool, all, workloadCache, (each, waiting, mayGrow) -> read(each, waiting, mayGrow, afresh));
        return read(pool, pod -> !elsewhere.contains(pod), true, afresh);
    }

    private HostReading read(HostPoolResource pool, Predicate<String> waiting, boolean mayGrow, boolean afresh) {
        HostSettings settings = pool.getSpec().settings();
        MachineDeployment deployment = deployment(pool, afresh);
        HostReading seen =
                new HostReading(pool, settings, deployment, clock.instant().truncatedTo(ChronoUnit.SECONDS));
        HostViews views = new HostViews(pool, deployment, template(pool, seen), seen.warnings);
        checkOtherScalers(pool.getSpec().mode, seen);
        // Hosts before machines, so that a host is never held by a machine that is too new to be in the list.
        List<BareMetalHost> hosts = afresh
                ? BareMetalHost.list(management, deployment.namespace())
                : BareMetalHost.sorted(cached(BareMetalHost.KIND, deployment.namespace()));
        Map<String, String> machineByConsumer = new HashMap<>();
        for (Machine machine : machines(deployment, afresh)) {
            machineByConsumer.put(machine.infrastructureName(), machine.name());
            seen.machines.put(machine.name(), machine);
            seen.snapshot.machine(new PoolMachine(
                    machine.name(),
                    machine.nodeName().orElse(null),
                    machine.nodeReady(),
                    machine.marked(),
                    machine.deletingSince().orElse(null)));
        }
        Map<String, Resources> sizeByNode = sizeByNode(hosts, machineByConsumer, seen);
        WorkloadReader.read(WorkloadObjects.read(workloadCache, waiting, sizeByNode.values()), seen, sizeByNode);
        views.expect(NewNodeTaints.learn(pool, seen));
        for (BareMetalHost host : hosts) {
            String machine = host.consumer().map(machineByConsumer::get).orElse(null);
            if (mayGrow || machine != null || host.isChosenFor(seen.pool)) {
                seen.hosts.put(host.name(), host);
                views.view(host, machine).ifPresent(seen.snapshot::host);
            }
        }
        if (!workloadCache.areWatching()) {
            throw new UnusableResourceException(
                    "NotWatching", "A watch on the workload cluster is down. Nothing changes until it is back.");
        }
        return seen;
    }

    private static Map<String, Resources> sizeByNode(
            List<BareMetalHost> hosts, Map<String, String> machineByConsumer, HostReading seen) {
        Map<String, Resources> sizes = new HashMap<>();
        for (BareMetalHost host : hosts) {
            try {
                host.consumer()
                        .map(machineByConsumer::get)
                        .map(seen.machines::get)
                        .flatMap(Machine::nodeName)
                        .ifPresent(node -> sizes.put(node, host.size()));
            } catch (IllegalArgumentException warnedOfByItsView) {
                // Its node has only what it lists.
            }
        }
        return sizes;
    }

    private MachineDeployment deployment(HostPoolResource pool, boolean afresh) {
        Reference named = pool.getSpec().machineDeployment;
        if (named == null) {
            throw new IllegalArgumentException("The pool names no machineDeployment. Give its namespace and name.");
        }
        if (pool.getMetadata().getName().length() > MAX_LABEL_VALUE) {
            throw new IllegalArgumentException("The pool's name becomes a label's value. Use at most 63 characters.");
        }
        Optional<MachineDeployment> found = afresh
                ? MachineDeployment.fetch(management, named)
                : cached(MachineDeployment.KIND, named.namespace(), named.name())
                        .map(MachineDeployment::new);
        return found.orElseThrow(() -> new UnusableResourceException(
                "NoMachineDeployment",
                "MachineDeployment %s is not there. Create it, or name another.".formatted(named)));
    }

    private MachineTemplate template(HostPoolResource pool, HostReading seen) {
        MachineDeployment deployment = seen.deployment;
        Json reference = deployment.get("spec", "template", "spec", "infrastructureRef");
        String name = reference.get("name").text();
        MachineTemplate template = cached(MachineTemplate.KIND, deployment.namespace(), name)
                .filter(found -> reference.get("kind").text().equals(MachineTemplate.KIND.getKind()))
                .map(MachineTemplate::new)
                .orElseThrow(() -> new UnusableResourceException(
                        "NoTemplate",
                        "%s has no Metal3MachineTemplate '%s'. Create it: only Metal3's hosts can be lent."
                                .formatted(deployment, name)));
        HostPoolSpec.Mode mode = pool.getSpec().mode;
        if (!template.isSteeredBy(seen.pool)) {
            String problem = ("Metal3MachineTemplate %s lets Metal3 pick hosts that are not lent. "
                            + "Use a template whose hostSelector.matchLabels has %s: %s.")
                    .formatted(name, BareMetalHost.CHOSEN_FOR, seen.pool);
            if (mode != HostPoolSpec.Mode.RECOMMEND) {
                throw new UnusableResourceException("NotSteered", problem);
            }
            seen.warnings.add(problem);
        }
        return template;
    }

    private void checkOtherScalers(HostPoolSpec.Mode mode, HostReading seen) {
        MachineDeployment deployment = seen.deployment;
        if (mode != HostPoolSpec.Mode.STEER) {
            deployment.whyNotScalable(management).ifPresent(problem -> {
                if (mode == HostPoolSpec.Mode.ENFORCE) {
                    throw new UnusableResourceException("ReplicasManaged", problem);
                }
                seen.warnings.add(problem);
            });
        }
        if (mode == HostPoolSpec.Mode.ENFORCE && deployment.isAutoscaled()) {
            seen.warnings.add(
                    "The Cluster Autoscaler may scale %s too. Remove its annotations there, or use mode Steer."
                            .formatted(deployment));
        }
    }

    private List<Machine> machines(MachineDeployment deployment, boolean afresh) {
        return afresh
                ? MachineDeployment.machinesOf(management, deployment.reference())
                : cached(Machine.KIND, deployment.namespace()).stream()
                        .map(Machine::new)
                        .filter(machine -> machine.belongsTo(deployment))
                        .toList();
    }

    private Optional<GenericKubernetesResource> cached(ResourceDefinitionContext kind, String namespace, String name) {
        return cached(kind, namespace).stream()
                .filter(object -> object.getMetadata().getName().equals(name))
                .findFirst();
    }

    private List<GenericKubernetesResource> cached(ResourceDefinitionContext kind, String namespace) {
        try {
            return managementCache.of(kind).getIndexer().byIndex(Cache.NAMESPACE_INDEX, namespace);
        } catch (KubernetesClientException e) {
            if (e.getCode() != 404) {
                throw e;
            }
            throw new UnusableResourceException(
                    "NotInstalled",
                    "The management cluster does not serve %s in %s/%s. Install Cluster API and Metal3 there."
                            .formatted(kind.getKind(), kind.getGroup(), kind.getVersion()));
        }
    }
}
