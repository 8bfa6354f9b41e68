package io.emk.adapters.kubernetes.hosts;

import io.emk.adapters.kubernetes.internal.Json;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.emk.adapters.kubernetes.internal.hosts.BareMetalHost;
import io.emk.adapters.spec.internal.HostPoolSpec;
import io.emk.model.types.Resources;
import io.emk.model.types.host.Host;
import io.emk.model.types.host.LendingHours;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.Taint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Shows BareMetalHosts as one pool's planner sees them. */
final class HostViews {
    // The labels that Cluster API copies from a Machine to its node.
    private static final Pattern PROPAGATED = Pattern.compile(
            "(node-role\\.kubernetes\\.io|(.*\\.)?(node-restriction\\.kubernetes\\.io|node\\.cluster\\.x-k8s\\.io))/.*");

    private static final String NODE_REUSE = "infrastructure.cluster.x-k8s.io/node-reuse";

    private final String pool;
    private final MachineDeployment deployment;
    private final HostPoolSpec spec;
    private final MachineTemplate template;
    private final List<String> warnings;
    private final Map<String, String> nodeLabels = new HashMap<>(Map.of("kubernetes.io/os", "linux"));
    private final List<Taint> nodeTaints = new ArrayList<>();

    HostViews(HostPoolResource pool, MachineDeployment deployment, MachineTemplate template, List<String> warnings) {
        this.pool = pool.getMetadata().getName();
        this.spec = pool.getSpec();
        this.template = template;
        this.deployment = deployment;
        this.warnings = warnings;
        Json machine = deployment.get("spec", "template");
        nodeLabels.putAll(machine.get("metadata", "labels").entries());
        nodeLabels
                .keySet()
                .removeIf(key -> !key.equals("kubernetes.io/os")
                        && !PROPAGATED.matcher(key).matches());
        for (Json taint : machine.get("spec", "taints").elements()) {
            // Those that are set only on initialisation are meant to be lifted.
            if (taint.get("propagation").text().equals("Always")) {
                nodeTaints.add(new Taint(
                        taint.get("key").text(),
                        taint.get("value").text(),
                        Taint.Effect.parse(taint.get("effect").text())));
            }
        }
        if (spec.nodeLabels != null) {
            nodeLabels.putAll(spec.nodeLabels);
        }
        nodeTaints.addAll(spec.taints());
    }

    /** Expects further taints on new nodes. */
    void expect(List<Taint> taints) {
        taints.stream().filter(it -> !nodeTaints.contains(it)).forEach(nodeTaints::add);
    }

    /** Returns a host unless it is no concern of the pool. A machine of the pool may hold it. */
    Optional<Host> view(BareMetalHost host, @Nullable String machine) {
        boolean selected = spec.selectsHost().test(host.labels());
        String chosenFor = host.labels().get(BareMetalHost.CHOSEN_FOR);
        if (!selected && machine == null && !pool.equals(chosenFor)) {
            return Optional.empty();
        }
        Optional<String> obstacle = host.obstacle().or(() -> whyNotOurs(host, selected, chosenFor));
        // A slip in an annotation keeps a host from being chosen, and does not throw it out if it is in use.
        LendingHours hours = LendingHours.ALWAYS;
        Resources size = Resources.NONE;
        try {
            hours = host.hours();
            size = host.size();
        } catch (IllegalArgumentException e) {
            warnings.add("Host %s: %s".formatted(host.name(), e.getMessage()));
            obstacle = Optional.of(String.valueOf(e.getMessage()));
        }
        if (obstacle.isEmpty() && (size.get(Resources.CPU) == 0 || size.get(Resources.MEMORY) == 0)) {
            obstacle = Optional.of(
                    "its size is not known; inspect it, or state cpu and memory in " + BareMetalHost.RESOURCES);
        }
        ClusterNode.Builder node = ClusterNode.builder(host.name())
                .allocatable(size)
                .labels(Map.of("kubernetes.io/arch", host.architecture()))
                .labels(nodeLabels);
        nodeTaints.forEach(node::taint);
        return Optional.of(Host.builder(node.build())
                .owner(host.owner())
                .hours(hours)
                .reclaimed(host.reclaimed())
                .chosen(pool.equals(chosenFor))
                .machine(machine)
                .error(host.error().orElse(null))
                .obstacle(obstacle.orElse(null))
                .build());
    }

    private Optional<String> whyNotOurs(BareMetalHost host, boolean selected, @Nullable String chosenFor) {
        if (!selected) {
            return Optional.of("the pool no longer selects it");
        }
        if (chosenFor != null && !chosenFor.equals(pool)) {
            return Optional.of("it has the label %s=%s".formatted(BareMetalHost.CHOSEN_FOR, chosenFor));
        }
        String keptFor = host.labels().get(NODE_REUSE);
        if (keptFor != null && !keptFor.equals("md-" + deployment.name())) {
            return Optional.of("Metal3 keeps it for others, by the label %s=%s".formatted(NODE_REUSE, keptFor));
        }
        return template.wouldTake(host, pool)
                ? Optional.empty()
                : Optional.of("the template's hostSelector does not match it");
    }
}
