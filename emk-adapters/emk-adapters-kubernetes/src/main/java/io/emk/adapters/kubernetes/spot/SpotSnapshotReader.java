package io.emk.adapters.kubernetes.spot;

import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployments;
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
import java.util.stream.Stream;

/**
 * Reads a scaler's queue, prices, Deployment and MachineDeployments. Thread-safe. It asks the API server each time:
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
        Instances replicas = replicas(scaler.deployment());
        snapshot.replicas(replicas.requested(), replicas.ready());
        if (scaler.machineDeployments().isEmpty()) {
            inferInstances(scaler.settings(), replicas, state, snapshot);
        }
        scaler.machineDeployments()
                .forEach((offering, name) ->
                        snapshot.instances(offering, machines(name, planned(state, offering), problems)));
        try {
            snapshot.queue(queues.apply(scaler.queue()).read());
        } catch (JobQueueException e) {
            problems.add(0, String.valueOf(e.getMessage()));
        }
        return new SpotReading(scaler, snapshot.build(), state, problems);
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

    private Instances replicas(Reference name) {
        Deployment deployment = client.apps()
                .deployments()
                .inNamespace(name.namespace())
                .withName(name.name())
                .get();
        if (deployment == null) {
            throw new IllegalArgumentException(
                    "Deployment %s does not exist. Create it, or correct spec.deployment.".formatted(name));
        }
        Integer ready =
                deployment.getStatus() == null ? null : deployment.getStatus().getReadyReplicas();
        return new Instances(
                Objects.requireNonNullElse(deployment.getSpec().getReplicas(), 0),
                Objects.requireNonNullElse(ready, 0));
    }

    // One that is missing or paused supplies nothing more, so it reads as having failed and the planner turns
    // elsewhere.
    private Instances machines(Reference name, int planned, List<String> problems) {
        MachineDeployment machines = new MachineDeployments(client)
                .get(name.namespace(), name.name())
                .orElse(null);
        if (machines == null) {
            problems.add("MachineDeployment %s does not exist. Create it, or correct the spec.".formatted(name));
            return new Instances(planned, 0);
        }
        if (machines.paused()) {
            problems.add("%s is paused, and is not scaled.".formatted(machines));
            return new Instances(Math.max(planned, machines.replicas()), machines.readyReplicas());
        }
        return new Instances(machines.replicas(), machines.readyReplicas());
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
