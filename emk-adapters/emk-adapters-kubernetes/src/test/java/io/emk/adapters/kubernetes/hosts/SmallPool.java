package io.emk.adapters.kubernetes.hosts;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.clusterapi.Machine;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.emk.model.policy.hosts.HostPlan;
import io.emk.model.policy.hosts.HostPlanner;
import io.emk.model.policy.hosts.HostSettings;
import io.emk.model.policy.hosts.PoolMachine;
import io.emk.model.types.Resources;
import io.emk.model.types.host.Host;
import io.emk.model.types.node.ClusterNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A pool whose idle nodes may go at once, with four free hosts. Every node and host has 4 CPUs. */
final class SmallPool {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();

    private final List<HasMetadata> objects = new ArrayList<>();
    private final List<String> lent = new ArrayList<>();
    private final Set<String> reclaimed = new HashSet<>();
    private Resources hostSize = Resources.parse("cpu=4,memory=8Gi");
    private Map<String, String> hostLabels = Map.of();

    SmallPool node(String name, String metadata) {
        Node node = YAML.unmarshal(
                "metadata: {name: %s, %s}\nspec: {}\nstatus: {allocatable: {cpu: 4}}".formatted(name, metadata),
                Node.class);
        node.getMetadata().getLabels().put("kubernetes.io/hostname", name);
        return with(List.of(node));
    }

    SmallPool lent(String name, String metadata) {
        lent.add(name);
        return node(name, metadata);
    }

    SmallPool reclaim(String node) {
        reclaimed.add(node);
        return this;
    }

    SmallPool hostsIn(String zone) {
        hostLabels = Map.of("zone", zone);
        return this;
    }

    SmallPool hostsState(String amounts) {
        hostSize = hostSize.plus(Resources.parse(amounts));
        return this;
    }

    SmallPool with(String manifest) {
        return with(List.of(YAML.<HasMetadata>unmarshal("---\n" + manifest)));
    }

    SmallPool with(List<? extends HasMetadata> more) {
        objects.addAll(more);
        return this;
    }

    /** Adds a ReplicaSet's pod labelled {@code app}, which is unschedulable if the node is empty. */
    SmallPool pod(String app, String node, int cpus, String spec) {
        return with(
                """
                {apiVersion: v1, kind: Pod,
                 metadata: {namespace: ns, name: %1$s-%2$d, labels: {app: %1$s}, ownerReferences: [{kind: %6$s, name: %1$s, controller: true}]},
                 spec: {nodeName: '%3$s', containers: [{resources: {requests: {cpu: %4$d}}}], %5$s},
                 status: {conditions: [{type: PodScheduled, reason: Unschedulable}]}}""".formatted(app, objects.size(), node, cpus, spec, app.equals("agent") ? "DaemonSet" : "ReplicaSet"));
    }

    SmallPool waiting(int count, String app, int cpus, String spec) {
        IntStream.range(0, count).forEach(unused -> pod(app, "", cpus, spec));
        return this;
    }

    HostPlan plan() {
        HostReading seen = new HostReading(
                YAML.unmarshal("metadata: {name: pool}", HostPoolResource.class),
                HostSettings.builder()
                        .idleAfter(Duration.ZERO)
                        .settleTime(Duration.ZERO)
                        .reserved(Resources.NONE)
                        .build(),
                new MachineDeployment(YAML.unmarshal(
                        "metadata: {name: workers}\nspec: {replicas: %d}".formatted(lent.size()),
                        GenericKubernetesResource.class)),
                Instant.parse("2026-01-05T12:00:00Z"));
        Map<String, Resources> sizeByNode = new HashMap<>();
        for (String node : lent) {
            seen.machines.put(
                    node,
                    new Machine(YAML.unmarshal(
                            "status: {nodeRef: {name: %s}}".formatted(node), GenericKubernetesResource.class)));
            seen.snapshot
                    .machine(new PoolMachine(node, node, false, false, null))
                    .host(host(node)
                            .machine(node)
                            .reclaimed(reclaimed.contains(node))
                            .build());
            sizeByNode.put(node, hostSize);
        }
        IntStream.range(0, 4).forEach(i -> seen.snapshot.host(host("free" + i).build()));
        try (Informers informers = Informers.ofSaved(objects)) {
            WorkloadReader.read(WorkloadObjects.read(informers, pod -> true, sizeByNode.values()), seen, sizeByNode);
        }
        return new HostPlanner(seen.settings()).plan(seen.snapshot(), seen.state());
    }

    private Host.Builder host(String name) {
        return Host.builder(ClusterNode.builder(name)
                .allocatable(hostSize)
                .labels(hostLabels)
                .build());
    }
}
