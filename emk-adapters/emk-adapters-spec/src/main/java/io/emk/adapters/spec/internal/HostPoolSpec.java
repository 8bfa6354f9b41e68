package io.emk.adapters.spec.internal;

import static io.emk.adapters.spec.internal.text.Field.SPEC;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.emk.adapters.spec.internal.text.FieldException;
import io.emk.adapters.spec.internal.text.Spans;
import io.emk.adapters.spec.internal.text.Spelling;
import io.emk.model.policy.hosts.HostSettings;
import io.emk.model.types.node.Taint;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a pool of hosts is asked to do, field for field as in YAML. Null is a field left out. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public final class HostPoolSpec {
    // The server must refuse what an int cannot hold: one such pool would stop the watch on all of them.
    private static final int MOST_REPLICAS = 1_000_000;

    /** How far EMK acts on its plan. */
    public enum Mode {
        /** Writes only the status. The default. */
        @JsonProperty("Recommend")
        RECOMMEND,

        /** Chooses hosts and gives them back to their owners, and leaves the replicas to the Cluster Autoscaler. */
        @JsonProperty("Steer")
        STEER,

        /** Also sets the replicas. */
        @JsonProperty("Enforce")
        ENFORCE;

        /** Returns the spelling in YAML. */
        @Override
        public String toString() {
            return Spelling.of(this);
        }
    }

    @JsonPropertyDescription("Recommend writes only the status; Steer chooses hosts; Enforce also sets the replicas.")
    @Default("Recommend")
    public Mode mode = Mode.RECOMMEND;

    @JsonPropertyDescription("The MachineDeployment that grows. The hosts are in its namespace.")
    @Required
    public @Nullable Reference machineDeployment;

    @JsonPropertyDescription("The BareMetalHosts that may be chosen. Default: all in the namespace.")
    public @Nullable LabelSelector hostSelector;

    @JsonPropertyDescription("The fewest replicas, if there are hosts enough. Default: 0.")
    @Min(0)
    @Max(MOST_REPLICAS)
    public @Nullable Integer minReplicas;

    @JsonPropertyDescription("The most replicas. Default: as many as there are usable hosts.")
    @Min(0)
    @Max(MOST_REPLICAS)
    public @Nullable Integer maxReplicas;

    @JsonPropertyDescription("The labels that the bootstrap configuration gives a new node.")
    public @Nullable Map<String, String> nodeLabels;

    @JsonPropertyDescription("The taints that the bootstrap configuration gives a new node.")
    public @Nullable List<NodeTaint> nodeTaints;

    @JsonPropertyDescription(
            "What the system and daemons take of a host that was never a node. Default: 200m and 768Mi.")
    public @Nullable Map<String, Quantity> reserved;

    @JsonPropertyDescription("The share of its most requested resource below which a node is under-used. Default: 0.5.")
    @Min(0)
    @Max(1)
    public @Nullable Double idleBelow;

    @JsonPropertyDescription("How long a node must be under-used before it goes. Default: 10m.")
    @Pattern(Spans.PATTERN)
    public @Nullable String idleAfter;

    @JsonPropertyDescription("How long after a node has joined none goes for idleness. Default: 10m.")
    @Pattern(Spans.PATTERN)
    public @Nullable String settleTime;

    @JsonPropertyDescription("How long a host may take to become a ready node. Default: 45m.")
    @Pattern(Spans.PATTERN)
    public @Nullable String provisioningTimeout;

    @JsonPropertyDescription("How long a node may be unready before its host counts as failed. Default: 10m.")
    @Pattern(Spans.PATTERN)
    public @Nullable String unreadyTimeout;

    @JsonPropertyDescription("The longest that an owner waits for a drain, whatever the budgets. Default: 15m.")
    @Pattern(Spans.PATTERN)
    public @Nullable String drainTimeout;

    @JsonPropertyDescription("The time that a host must have left before its drain to be chosen. Default: 1h.")
    @Pattern(Spans.PATTERN)
    public @Nullable String minLendingTime;

    @JsonPropertyDescription(
            "How long a failed host is set aside. It doubles with each failure in a row. Default: 10m.")
    @Pattern(Spans.PATTERN)
    public @Nullable String firstBackOff;

    @JsonPropertyDescription("Where that doubling stops. Default: 6h.")
    @Pattern(Spans.PATTERN)
    public @Nullable String longestBackOff;

    @JsonPropertyDescription("The weights of fit (default 2), timeLeft, reliability and given (1 each).")
    public @Nullable Map<String, Double> weights;

    /** An entry of {@code nodeTaints}, as in a Node's spec. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record NodeTaint(
            @Nullable String key,
            @Nullable String value,
            @Nullable String effect,
            @Nullable String timeAdded) {}

    /** Returns the taints of a new node. Like every method here, it throws {@link FieldException} for a fault. */
    public List<Taint> taints() {
        return nodeTaints == null
                ? List.of()
                : SPEC.at("nodeTaints")
                        .check(() -> Objects.requireNonNull(nodeTaints).stream()
                                .map(it -> new Taint(
                                        Objects.requireNonNullElse(it.key(), ""),
                                        Objects.requireNonNullElse(it.value(), ""),
                                        Taint.Effect.parse(String.valueOf(it.effect()))))
                                .toList());
    }

    /** Returns which hosts, by their labels, may be chosen. */
    public Predicate<Map<String, String>> selectsHost() {
        return hostSelector == null ? labels -> true : hostSelector.read(SPEC.at("hostSelector"));
    }

    /** Returns the planner's settings. */
    public HostSettings settings() {
        HostSettings.Builder settings = HostSettings.builder().steerOnly(mode == Mode.STEER);
        SPEC.at("minReplicas")
                .check(() -> settings.replicas(
                        Objects.requireNonNullElse(minReplicas, 0),
                        Objects.requireNonNullElse(maxReplicas, Integer.MAX_VALUE)));
        SPEC.at("reserved", reserved)
                .ifPresent(v -> settings.reserved(ResourceNames.KUBERNETES.read(SPEC, "reserved", reserved)));
        SPEC.at("idleBelow", idleBelow).ifPresent(v -> settings.idleBelow(v.fraction()));
        SPEC.at("weights", weights)
                .ifPresent(v -> Objects.requireNonNull(weights).forEach(settings::weight));
        SPEC.at("idleAfter", idleAfter).ifPresent(v -> settings.idleAfter(v.duration()));
        SPEC.at("settleTime", settleTime).ifPresent(v -> settings.settleTime(v.duration()));
        SPEC.at("provisioningTimeout", provisioningTimeout).ifPresent(v -> settings.provisioningTimeout(v.duration()));
        SPEC.at("unreadyTimeout", unreadyTimeout).ifPresent(v -> settings.unreadyTimeout(v.duration()));
        SPEC.at("drainTimeout", drainTimeout).ifPresent(v -> settings.drainTimeout(v.duration()));
        SPEC.at("minLendingTime", minLendingTime).ifPresent(v -> settings.minLendingTime(v.duration()));
        SPEC.at("firstBackOff", firstBackOff).ifPresent(v -> settings.firstBackOff(v.duration()));
        SPEC.at("longestBackOff", longestBackOff).ifPresent(v -> settings.longestBackOff(v.duration()));
        return settings.build();
    }
}
