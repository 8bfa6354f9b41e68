package io.emk.adapters.kubernetes.quota;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.emk.adapters.kubernetes.Mode;
import io.emk.adapters.kubernetes.internal.Durations;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a pool declares, field for field as in YAML. Null is a field left out. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@ValidationRule(
        value = "!(has(self.weights) && has(self.criteria))",
        message = "weights and criteria both choose the criteria. Keep one.")
public final class EmkSpec {
    @JsonPropertyDescription("Recommend publishes the plan and writes no quota. Enforce writes quotas.")
    @Default("Recommend")
    public @Nullable Mode mode;

    @JsonPropertyDescription(
            "What the pool divides. Default: the CPU, memory and devices of its ready nodes, less other pods' requests.")
    public @Nullable Map<String, Quantity> capacity;

    @JsonPropertyDescription("What is kept back from the capacity.")
    public @Nullable Map<String, Quantity> reserve;

    @JsonPropertyDescription("The nodes that give the default capacity. Default: all.")
    public @Nullable LabelSelector nodeSelector;

    @JsonPropertyDescription("The Tenant resources that belong to the pool. Default: none. {} selects all.")
    public @Nullable LabelSelector tenantSelector;

    @JsonPropertyDescription("Tenants declared in place. About 1,300 fit; use Tenant resources for more.")
    public @Nullable List<InlineTenant> tenants;

    @JsonPropertyDescription("FairShare (the default), or ScoreProportional, which ignores the capacity.")
    @Pattern("^(FairShare|ScoreProportional)$")
    public @Nullable String policy;

    @JsonPropertyDescription("PerResource (the default), or Dominant for dominant resource fairness.")
    @Pattern("^(PerResource|Dominant)$")
    public @Nullable String sharing;

    @JsonPropertyDescription("Hold (the default) never sets a quota below use. Attrition does, and evicts nothing.")
    @Pattern("^(Hold|Attrition)$")
    public @Nullable String reclaim;

    @JsonPropertyDescription("Weights for cpu, memory, disk, priority, latency, throughput and availability.")
    @Size(min = 7, max = 7)
    public @Nullable List<Double> weights;

    @JsonPropertyDescription("The criteria. Default: priority, qos and fairness, weighted 2:1:1.")
    @Size(min = 1)
    public @Nullable List<Criterion> criteria;

    @JsonPropertyDescription(
            "vector, minmax, max, sum or fixed. Default: fixed if every criterion has bounds, else vector.")
    @Pattern("^(vector|minmax|max|sum|fixed)$")
    public @Nullable String normalization;

    @JsonPropertyDescription("The scales and weights inside the criterion qos.")
    public @Nullable QosScales qos;

    @JsonPropertyDescription("The weights inside the criterion fairness.")
    public @Nullable FairnessWeights fairness;

    @JsonPropertyDescription("b in a tenant's share weight, weight * (1 + b * score). Default: 3.")
    @Min(0)
    public @Nullable Double scoreBoost;

    @JsonPropertyDescription("What a score of 1 gets under ScoreProportional. Default: 1 CPU and 2Gi.")
    public @Nullable Map<String, Quantity> scoreScale;

    @JsonPropertyDescription("The half-life of the usage history behind fairness. Default: 24h.")
    @Pattern(Durations.PATTERN)
    public @Nullable String usageHalfLife;

    @JsonPropertyDescription("The period over which a blocked tenant's priority ages. Default: 10m.")
    @Pattern(Durations.PATTERN)
    public @Nullable String agingPeriod;

    @JsonPropertyDescription("The age past which live metrics are set aside. Default: 5m.")
    @Pattern(Durations.PATTERN)
    public @Nullable String metricsMaxAge;

    @JsonPropertyDescription("The fraction by which a quota may be off its target with no write. Default: 0.05.")
    @Min(0)
    @Max(1)
    public @Nullable Double hysteresis;

    @JsonPropertyDescription("The most quotas, and the most Tenant statuses, written in one cycle. Default: 500.")
    @Min(1)
    @Max(1_000_000)
    public @Nullable Integer writeBudget;

    /** An entry of {@code criteria}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public static final class Criterion {
        @JsonPropertyDescription("priority, latency, throughput, availability, qos, fairness, or a resource.")
        @Required
        public @Nullable String name;

        @JsonPropertyDescription("Its weight against the other criteria. Default: 1.")
        @Min(0)
        public @Nullable Double weight;

        @JsonPropertyDescription("The low end of a fixed scale. Requests are in cores, bytes or devices.")
        public @Nullable Double min;

        @JsonPropertyDescription("The high end of a fixed scale.")
        public @Nullable Double max;
    }

    /** The {@code qos} field. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public static final class QosScales {
        @JsonPropertyDescription("In milliseconds. Default: 1000 to 1.")
        public @Nullable Scale latency;

        @JsonPropertyDescription("In requests a second. Default: 1 to 100000.")
        public @Nullable Scale throughput;

        @JsonPropertyDescription("In per cent. Default: 90 to 99.999.")
        public @Nullable Scale availability;
    }

    /** One part of {@code qos}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public static final class Scale {
        @JsonPropertyDescription("The target that counts as 0. Give it together with tightest.")
        public @Nullable Double loosest;

        @JsonPropertyDescription("The target that counts as 1.")
        public @Nullable Double tightest;

        @JsonPropertyDescription("The part's weight. Default: 1.")
        @Min(0)
        public @Nullable Double weight;
    }

    /** The {@code fairness} field. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public static final class FairnessWeights {
        @JsonPropertyDescription("The weight of qos. Default: 1.")
        @Min(0)
        public @Nullable Double qos;

        @JsonPropertyDescription("The weight of how little of the pool the tenant uses now. Default: 1.")
        @Min(0)
        public @Nullable Double balance;

        @JsonPropertyDescription("The weight of its entitlement against its past use. Default: 1.")
        @Min(0)
        public @Nullable Double equity;
    }
}
