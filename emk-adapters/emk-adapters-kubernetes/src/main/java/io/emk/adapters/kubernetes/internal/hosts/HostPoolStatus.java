package io.emk.adapters.kubernetes.internal.hosts;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.emk.model.policy.hosts.HostHistory;
import io.emk.model.policy.hosts.HostPlan;
import io.emk.model.policy.hosts.HostState;
import io.fabric8.kubernetes.api.model.Condition;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pool's last plan and the planner's memory, field for field as in YAML. Null is a field left out. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public final class HostPoolStatus {
    // Keeps the object well below etcd's limit, however many pods wait.
    private static final int MOST_LINES = 50;

    @JsonPropertyDescription("The generation of the spec that this status describes.")
    public @Nullable Long observedGeneration;

    @JsonPropertyDescription("The replicas that the MachineDeployment had when the plan was made.")
    public @Nullable Integer replicas;

    @JsonPropertyDescription("The replicas once the plan is applied.")
    public @Nullable Integer desiredReplicas;

    @JsonPropertyDescription("How many hosts the pool holds or could take now.")
    public @Nullable Integer usableHosts;

    @JsonPropertyDescription("The plan's writes: as made under Enforce and Steer, as proposed under Recommend.")
    public List<String> changes = List.of();

    @JsonPropertyDescription("Why the replicas are what they are, and why under-used nodes stay.")
    public List<String> reasons = List.of();

    @JsonPropertyDescription("What a person should look into.")
    public List<String> warnings = List.of();

    @JsonPropertyDescription("Why no host is added for a pod that needs a node.")
    public List<String> unplacedPods = List.of();

    @JsonPropertyDescription("Where each host stands, and what is remembered of it.")
    public List<HostEntry> hosts = List.of();

    @JsonPropertyDescription(
            "Unless the spec states nodeTaints, those that new nodes came with, by bootstrap configuration.")
    public Map<String, List<String>> seenTaints = Map.of();

    @JsonPropertyDescription("Ready, EnoughHosts and DrainBlocked.")
    public List<Condition> conditions = List.of();

    /** Describes a plan, with the warnings that reading its snapshot gave. It has no conditions yet. */
    public static HostPoolStatus of(HostPlan plan, List<String> readWarnings) {
        HostPoolStatus status = new HostPoolStatus();
        status.replicas = plan.replicasBefore();
        status.desiredReplicas = plan.replicasAfter();
        status.usableHosts = plan.usableHosts();
        status.changes = shortened(plan.changes());
        status.reasons = shortened(plan.reasons());
        status.warnings = shortened(
                Stream.concat(readWarnings.stream(), plan.warnings().stream()).toList());
        status.unplacedPods = shortened(plan.unplacedPods().entrySet().stream()
                .map(pod -> pod.getKey() + ": " + pod.getValue())
                .toList());
        SortedSet<String> names = new TreeSet<>(plan.hosts().keySet());
        names.addAll(plan.state().hosts().keySet());
        status.hosts = names.stream()
                .map(name ->
                        HostEntry.of(name, plan.hosts().get(name), plan.state().of(name)))
                .toList();
        return status;
    }

    /**
     * Returns the state for the next plan.
     *
     * @throws IllegalArgumentException if an entry has been damaged
     */
    public HostState state() {
        Map<String, HostHistory> histories = new HashMap<>();
        hosts.forEach(host -> histories.put(host.name, host.history()));
        histories.values().removeIf(HostHistory.NONE::equals);
        return new HostState(histories);
    }

    private static List<String> shortened(Collection<?> lines) {
        Stream<String> rest = lines.size() > MOST_LINES
                ? Stream.of("and %d more".formatted(lines.size() - MOST_LINES))
                : Stream.empty();
        return Stream.concat(lines.stream().limit(MOST_LINES).map(Object::toString), rest)
                .toList();
    }
}
