package io.emk.adapters.kubernetes.hosts;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.emk.adapters.kubernetes.Reference;
import io.emk.adapters.kubernetes.internal.Durations;
import io.emk.adapters.kubernetes.internal.Spelling;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Taint;
import java.util.List;
import java.util.Map;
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
    public @Nullable List<Taint> nodeTaints;

    @JsonPropertyDescription(
            "What the system and daemons take of a host that was never a node. Default: 200m and 768Mi.")
    public @Nullable Map<String, Quantity> reserved;

    @JsonPropertyDescription("The share of its most requested resource below which a node is under-used. Default: 0.5.")
    @Min(0)
    @Max(1)
    public @Nullable Double idleBelow;

    @JsonPropertyDescription("How long a node must be under-used before it goes. Default: 10m.")
    @Pattern(Durations.PATTERN)
    public @Nullable String idleAfter;

    @JsonPropertyDescription("How long after a node has joined none goes for idleness. Default: 10m.")
    @Pattern(Durations.PATTERN)
    public @Nullable String settleTime;

    @JsonPropertyDescription("How long a host may take to become a ready node. Default: 45m.")
    @Pattern(Durations.PATTERN)
    public @Nullable String provisioningTimeout;

    @JsonPropertyDescription("How long a node may be unready before its host counts as failed. Default: 10m.")
    @Pattern(Durations.PATTERN)
    public @Nullable String unreadyTimeout;

    @JsonPropertyDescription("The longest that an owner waits for a drain, whatever the budgets. Default: 15m.")
    @Pattern(Durations.PATTERN)
    public @Nullable String drainTimeout;

    @JsonPropertyDescription("The time that a host must have left before its drain to be chosen. Default: 1h.")
    @Pattern(Durations.PATTERN)
    public @Nullable String minLendingTime;

    @JsonPropertyDescription(
            "How long a failed host is set aside. It doubles with each failure in a row. Default: 10m.")
    @Pattern(Durations.PATTERN)
    public @Nullable String firstBackOff;

    @JsonPropertyDescription("Where that doubling stops. Default: 6h.")
    @Pattern(Durations.PATTERN)
    public @Nullable String longestBackOff;

    @JsonPropertyDescription("The weights of fit (default 2), timeLeft, reliability and given (1 each).")
    public @Nullable Map<String, Double> weights;
}
