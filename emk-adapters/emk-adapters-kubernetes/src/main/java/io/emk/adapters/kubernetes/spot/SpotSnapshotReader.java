package io.emk.adapters.kubernetes.spot;

import io.emk.adapters.kubernetes.internal.SlimNode;
import io.emk.adapters.kubernetes.internal.clusterapi.Machine;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.emk.adapters.kubernetes.internal.spot.SpotMemory;
import io.emk.adapters.spec.QueueSpec;
import io.emk.adapters.spec.internal.Reference;
import io.emk.adapters.spec.internal.ScalerSetup;
import io.emk.model.policy.spot.Instances;
import io.emk.model.policy.spot.JobQueue;
import io.emk.model.policy.spot.JobQueueException;
import io.emk.model.policy.spot.SpotSettings;
import io.emk.model.policy.spot.SpotSnapshot;
import io.emk.model.policy.spot.SpotState;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.PriceFeed;
import io.emk.model.types.offering.PriceFeedException;
import io.emk.model.types.offering.PriceHistory;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads a scaler's queue, prices, Deployment, MachineDeployments and interruption notices. Thread-safe. It asks the API server each time:
 * a few objects every few minutes do not pay for a watch on every Deployment.
 */
public final class SpotSnapshotReader {
    private final KubernetesClient client;
    private final PriceFeed prices;
    private final Function<QueueSpec, JobQueue> queues;
    private final Clock clock;

    /**
     * Creates a reader.
     *
     * @param prices a feed that answers promptly, such as a cached one
     * @param queues finds the queue that a spec names, or throws {@link JobQueueException}
     */
    public SpotSnapshotReader(
            KubernetesClient client, PriceFeed prices, Function<QueueSpec, JobQueue> queues, Clock clock) {
        this.client = client;
        this.prices = prices;
        this.queues = queues;
        this.clock = clock;
    }

    /**
     * Takes a snapshot. A queue, feed or MachineDeployment that fails is a problem that the planner works around.
     *
     * @throws IllegalArgumentException if the spec is faulty, or the Deployment does not exist
     * @throws io.fabric8.kubernetes.client.KubernetesClientException if the API server refuses
     */
    public SpotReading read(SpotScalerResource resource) {
        ScalerSetup scaler = ScalerSetup.of(resource.getSpec());
        SpotState state = Optional.ofNullable(resource.getStatus())
                .map(status -> status.memory)
                .flatMap(SpotMemory::toState)
                .orElse(SpotState.EMPTY);
        List<String> problems = new ArrayList<>();
        PriceHistory history = prices(scaler, problems);
        SpotSnapshot.Builder snapshot = SpotSnapshot.builder(clock.instant()).prices(history);
        Deployment deployment = deployment(scaler.deployment());
        LabelSelector workers = deployment.getSpec().getSelector();
        Instances replicas = replicas(deployment);
        snapshot.replicas(replicas.requested(), replicas.ready());
        Set<String> noticed = new HashSet<>();
        if (scaler.machineDeployments().isEmpty()) {
            List<Worker> running = Worker.running(client, scaler.deployment(), workers);
            noticed.addAll(withNotice(running.stream().map(Worker::node)));
            long going = running.stream()
                    .filter(worker -> worker.ready() && noticed.contains(worker.node()))
                    .count();
            Instances staying = new Instances(replicas.requested(), (int) Math.max(0, replicas.ready() - going));
            inferInstances(scaler.settings(), staying, state, snapshot);
        }
        scaler.machineDeployments()
                .forEach((offering, name) ->
                        noticed.addAll(readMachines(offering, name, planned(state, offering), snapshot, problems)));
        JobQueue queue;
        try {
            queue = queues.apply(scaler.queue());
            snapshot.queue(queue.read());
        } catch (JobQueueException e) {
            queue = null;
            problems.add(0, String.valueOf(e.getMessage()));
        }
        return new SpotReading(scaler, workers, noticed, queue, snapshot.build(), state, problems);
    }

    private PriceHistory prices(ScalerSetup scaler, List<String> problems) {
        Set<String> types = new HashSet<>(Set.of(scaler.settings().onDemand().instanceType()));
        scaler.settings().spot().forEach(offering -> types.add(offering.instanceType()));
        try {
            return prices.read(types).with(scaler.statedPrices());
        } catch (PriceFeedException e) {
            problems.add(String.valueOf(e.getMessage()));
            return PriceHistory.EMPTY.with(scaler.statedPrices());
        }
    }

    private Deployment deployment(Reference name) {
        Deployment deployment = client.apps()
                .deployments()
                .inNamespace(name.namespace())
                .withName(name.name())
                .get();
        if (deployment == null) {
            throw new IllegalArgumentException(
                    "Deployment %s does not exist. Create it, or correct spec.deployment.".formatted(name));
        }
        return deployment;
    }

    private static Instances replicas(Deployment deployment) {
        Integer ready =
                deployment.getStatus() == null ? null : deployment.getStatus().getReadyReplicas();
        return new Instances(
                Objects.requireNonNullElse(deployment.getSpec().getReplicas(), 0),
                Objects.requireNonNullElse(ready, 0));
    }

    /**
     * Returns the nodes that have had notice. A MachineDeployment that is missing or cannot be scaled supplies nothing more, so it
     * reads as having failed and the planner turns elsewhere.
     */
    private Set<String> readMachines(
            Offering offering, Reference name, int planned, SpotSnapshot.Builder snapshot, List<String> problems) {

        MachineDeployment pool = MachineDeployment.fetch(client, name).orElse(null);
        if (pool == null) {
            problems.add("MachineDeployment %s does not exist. Create it, or correct the spec.".formatted(name));
            snapshot.instances(offering, new Instances(planned, 0));
            return Set.of();
        }
        Optional<String> stuck = pool.paused()
                ? Optional.of("%s is paused, and is not scaled.".formatted(pool))
                : pool.whyNotScalable(client);
        stuck.ifPresent(problems::add);
        int requested = stuck.isPresent() ? Math.max(planned, pool.replicas()) : pool.replicas();
        List<Machine> machines = offering.isSpot() && requested > 0 ? Departures.staying(client, pool) : List.of();
        Set<String> noticed = withNotice(machines.stream().flatMap(machine -> machine.nodeName().stream()));
        // Once the replicas have been lowered for a machine, it is no longer among the requested.
        int lowered = Math.max(0, machines.size() - requested);
        int going = Math.max(0, noticed.size() - lowered);
        // The status may or may not still count such a machine as ready.
        long stillReady = machines.stream()
                .filter(machine -> machine.nodeReady()
                        && machine.nodeName().filter(noticed::contains).isPresent())
                .count();
        int ready = (int) Math.max(0, pool.readyReplicas() - stillReady) + going;
        snapshot.instances(offering, new Instances(requested, ready)).noticed(offering, going);
        return noticed;
    }

    private Set<String> withNotice(Stream<String> nodes) {
        return nodes.distinct()
                .filter(name -> {
                    Node node = client.nodes().withName(name).get();
                    return node != null && SlimNode.of(node).noticed();
                })
                .collect(Collectors.toSet());
    }

    // With the nodes left to an autoscaler, the replicas are taken to run where the last plan put them.
    private static void inferInstances(
            SpotSettings settings, Instances replicas, SpotState state, SpotSnapshot.Builder snapshot) {
        int requested = replicas.requested();
        int ready = replicas.ready();
        for (Offering offering : Stream.concat(settings.spot().stream(), Stream.of(settings.onDemand()))
                .toList()) {
            int size = settings.replicasPerInstance(offering);
            int needed = -Math.floorDiv(-requested, size);
            int count = offering.isSpot() ? Math.min(needed, planned(state, offering)) : needed;
            snapshot.instances(offering, new Instances(count, -Math.floorDiv(-ready, size)));
            requested = (int) Math.max(0, requested - (long) count * size);
            ready = (int) Math.max(0, ready - (long) count * size);
        }
    }

    private static int planned(SpotState state, Offering offering) {
        SpotState.OfferingMemory memory = state.offerings().get(offering);
        return memory == null ? 0 : memory.planned();
    }
}
