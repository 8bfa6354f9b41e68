package io.emk.adapters.spec.internal;

import static io.emk.adapters.spec.internal.text.Field.SPEC;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.emk.adapters.spec.Mode;
import io.emk.adapters.spec.internal.text.Field;
import io.emk.adapters.spec.internal.text.FieldException;
import io.emk.adapters.spec.internal.text.Spans;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.types.Resources;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a pool declares, field for field as in YAML. Null is a field left out. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@ValidationRule(
        value = "!(has(self.weights) && has(self.criteria))",
        message = "weights and criteria both choose the criteria. Keep one.")
public final class EmkSpec {
    private static final int MOST = 1_000_000;
    private static final String LABEL_KEY =
            "^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$";

    @JsonPropertyDescription("Recommend publishes the plan and writes no quota. Enforce writes quotas.")
    @Default("Recommend")
    public @Nullable Mode mode;

    @JsonPropertyDescription(
            "What the pool divides. Default: the CPU, memory and devices of its ready nodes, less other pods' requests.")
    public @Nullable Map<String, Quantity> capacity;

    @JsonPropertyDescription("What is kept back from the capacity.")
    public @Nullable Map<String, Quantity> reserve;

    @JsonPropertyDescription("What is admitted beyond the nodes, so that an autoscaler sees Pending pods.")
    public @Nullable Map<String, Quantity> growth;

    @JsonPropertyDescription("The nodes that give the default capacity. Default: all.")
    public @Nullable LabelSelector nodeSelector;

    @JsonPropertyDescription("The Tenant resources that belong to the pool. Default: none. {} selects all.")
    public @Nullable LabelSelector tenantSelector;

    @JsonPropertyDescription(
            "Each namespace with these labels is a tenant, unless a declared tenant claims it. Default: none. {} selects all but the system's.")
    public @Nullable LabelSelector namespaceSelector;

    @JsonPropertyDescription("A label. The selected namespaces that have one value of it are one tenant.")
    @Pattern(LABEL_KEY)
    public @Nullable String groupBy;

    @JsonPropertyDescription("The spec of each tenant that namespaceSelector makes, less its namespaces.")
    public @Nullable TenantSpec tenantDefaults;

    @JsonPropertyDescription("Tenants declared in place. About 1,300 fit; use Tenant resources for more.")
    public @Nullable List<InlineTenant> tenants;

    @JsonPropertyDescription("FairShare (the default), or ScoreProportional, which ignores the capacity.")
    @Pattern("^(FairShare|ScoreProportional)$")
    public @Nullable String policy;

    @JsonPropertyDescription("PerResource (the default), or Dominant for dominant resource fairness.")
    @Pattern("^(PerResource|Dominant)$")
    public @Nullable String sharing;

    @JsonPropertyDescription(
            "For a tenant above its share: Attrition stops refilling it while others wait, Hold lets it keep its use, and Evict also evicts its pods.")
    @Pattern("^(Attrition|Hold|Evict)$")
    @Default("Attrition")
    public @Nullable String reclaim;

    @JsonPropertyDescription("The pace of evictions under reclaim: Evict.")
    public @Nullable TakeBack takeBack;

    @JsonPropertyDescription("How long the room that a service frees within its share stays its own.")
    @Pattern(Spans.PATTERN)
    @Default("2m")
    public @Nullable String holdDown;

    @JsonPropertyDescription("Weights for cpu, memory, disk, priority, latency, throughput and availability.")
    @Size(min = 7, max = 7)
    public @Nullable List<Double> weights;

    @JsonPropertyDescription("The criteria. Default: priority, qos and fairness, weighted 2:1:1.")
    @Size(min = 1)
    public @Nullable List<ScoringSpec.Criterion> criteria;

    @JsonPropertyDescription(
            "vector, minmax, max, sum or fixed. Default: fixed if every criterion has bounds, else vector.")
    @Pattern("^(vector|minmax|max|sum|fixed)$")
    public @Nullable String normalization;

    @JsonPropertyDescription("The scales and weights inside the criterion qos.")
    public ScoringSpec.@Nullable QosScales qos;

    @JsonPropertyDescription("The weights inside the criterion fairness.")
    public ScoringSpec.@Nullable FairnessWeights fairness;

    @JsonPropertyDescription("b in a tenant's share weight, weight * (1 + b * score). Default: 3.")
    @Min(0)
    public @Nullable Figure scoreBoost;

    @JsonPropertyDescription("What a score of 1 gets under ScoreProportional. Default: 1 CPU and 2Gi.")
    public @Nullable Map<String, Quantity> scoreScale;

    @JsonPropertyDescription("The half-life of the usage history behind fairness. Default: 24h.")
    @Pattern(Spans.PATTERN)
    public @Nullable String usageHalfLife;

    @JsonPropertyDescription("The period over which a blocked tenant's priority ages. Default: 10m.")
    @Pattern(Spans.PATTERN)
    public @Nullable String agingPeriod;

    @JsonPropertyDescription("The age past which live metrics are set aside. Default: 5m.")
    @Pattern(Spans.PATTERN)
    public @Nullable String metricsMaxAge;

    @JsonPropertyDescription("The fraction by which a quota may be off its target with no write. Default: 0.05.")
    @Min(0)
    @Max(1)
    public @Nullable Figure hysteresis;

    @JsonPropertyDescription("The most quotas, and the most Tenant statuses, written in one cycle. Default: 500.")
    @Min(1)
    @Max(MOST)
    public @Nullable Figure writeBudget;

    /** The {@code takeBack} field. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public static final class TakeBack {
        @JsonPropertyDescription("How long a claim beyond the floor waits before pods are evicted for it.")
        @Pattern(Spans.PATTERN)
        @Default("30s")
        public @Nullable String after;

        @JsonPropertyDescription("Such a claim spares younger pods.")
        @Pattern(Spans.PATTERN)
        @Default("10m")
        public @Nullable String minRuntime;

        @JsonPropertyDescription("The most evictions in a minute.")
        @Min(1)
        @Max(MOST)
        @Default("60")
        public @Nullable Figure perMinute;

        private QuotaSettings.TakeBack read(Field field) {
            QuotaSettings.TakeBack usual = QuotaSettings.TakeBack.DEFAULT;
            return new QuotaSettings.TakeBack(
                    field.at("after", after).optional(Value::duration).orElse(usual.after()),
                    field.at("minRuntime", minRuntime).optional(Value::duration).orElse(usual.minRuntime()),
                    field.at("perMinute", perMinute).optional(EmkSpec::count).orElse(usual.perMinute()));
        }
    }

    /** Returns whether the mode is {@code Enforce}. */
    public boolean enforces() {
        return mode == Mode.ENFORCE;
    }

    /** Returns the stated capacity, or none. Like every method here, it throws {@link FieldException} for a fault. */
    public Resources capacity() {
        // The API server refuses a ResourceQuota on any name that it does not know.
        return enforces()
                ? ResourceNames.KUBERNETES.read(SPEC, "capacity", capacity)
                : ResourceNames.capacity(ResourceNames.values(SPEC.at("capacity"), capacity));
    }

    /** Returns what a capacity comes to with the growth added and the reserve kept back. */
    public Resources adjusted(Resources whole) {
        Resources left = whole.plus(growth())
                .minus(new ResourceNames(whole.max(capacity()).names()).read(SPEC, "reserve", reserve));
        return whole.withAmounts(whole.names().stream().mapToLong(left::get).toArray());
    }

    /** Returns what is admitted beyond the nodes. It names only what the pool divides. */
    public Resources growth() {
        Resources stated = capacity();
        Resources amounts = new ResourceNames(stated.names()).read(SPEC, "growth", growth);
        for (String resource : amounts.names()) {
            boolean ofNodes = resource.equals(Resources.CPU)
                    || resource.equals(Resources.MEMORY)
                    || Resources.quotaKey(resource).matches("requests\\..*/.*");
            if (stated.isEmpty() ? !ofNodes : !stated.has(resource)) {
                throw SPEC.at("growth")
                        .error(
                                "spec.growth names %s, which the pool does not divide. Drop it, or add it to the capacity."
                                        .formatted(resource));
            }
        }
        return amounts;
    }

    /** Returns which nodes, by their labels, give the default capacity. */
    public Predicate<Map<String, String>> selectsNode() {
        return nodeSelector == null ? labels -> true : nodeSelector.read(SPEC.at("nodeSelector"));
    }

    /** Returns which Tenant resources, by their labels, belong to the pool. */
    public Predicate<Map<String, String>> selectsTenant() {
        return tenantSelector == null ? labels -> false : tenantSelector.read(SPEC.at("tenantSelector"));
    }

    /** Checks every field but the tenants, and returns a new builder that holds the policy. */
    public QuotaSettings.Builder settings() {
        Resources stated = adjusted(capacity());
        checkTenantsFromLabels(new ResourceNames(stated.names()));
        Object unused = selectsNode().and(selectsTenant());
        QuotaSettings.Builder settings = QuotaSettings.builder().scoring(ScoringSpec.scoring(this));
        SPEC.at("policy", policy).ifPresent(v -> settings.policy(v.choice(QuotaSettings.Policy.class)));
        SPEC.at("sharing", sharing).ifPresent(v -> settings.sharing(v.choice(QuotaSettings.Sharing.class)));
        SPEC.at("reclaim", reclaim).ifPresent(v -> settings.reclaim(v.choice(QuotaSettings.Reclaim.class)));
        SPEC.at("takeBack", takeBack)
                .ifPresent(
                        v -> settings.takeBack(Objects.requireNonNull(takeBack).read(SPEC.at("takeBack"))));
        SPEC.at("holdDown", holdDown).ifPresent(v -> settings.holdDown(v.duration()));
        SPEC.at("scoreBoost", scoreBoost).ifPresent(v -> settings.scoreBoost(v.number()));
        SPEC.at("scoreScale", scoreScale)
                .ifPresent(v ->
                        settings.scoreScale(new ResourceNames(stated.names()).read(SPEC, "scoreScale", scoreScale)));
        SPEC.at("usageHalfLife", usageHalfLife).ifPresent(v -> settings.usageHalfLife(v.duration()));
        SPEC.at("agingPeriod", agingPeriod).ifPresent(v -> settings.agingPeriod(v.duration()));
        SPEC.at("metricsMaxAge", metricsMaxAge).ifPresent(v -> settings.metricsMaxAge(v.duration()));
        SPEC.at("hysteresis", hysteresis).ifPresent(v -> settings.hysteresis(v.fraction()));
        SPEC.at("writeBudget", writeBudget).ifPresent(v -> settings.writeBudget(count(v)));
        if (qos != null) {
            settings.qos(qos.read(SPEC.at("qos")));
        }
        if (fairness != null) {
            settings.fairness(fairness.read(SPEC.at("fairness")));
        }
        return settings;
    }

    private void checkTenantsFromLabels(ResourceNames names) {
        if (namespaceSelector != null) {
            Object unused = namespaceSelector.read(SPEC.at("namespaceSelector"));
        } else if (groupBy != null || tenantDefaults != null) {
            Field idle = SPEC.at(groupBy != null ? "groupBy" : "tenantDefaults");
            throw idle.error("%s applies only to the namespaces of spec.namespaceSelector. Add that; {} selects all."
                    .formatted(idle.subject()));
        }
        if (tenantDefaults != null) {
            Field defaults = SPEC.at("tenantDefaults");
            tenantDefaults.namespaceFields(defaults).findFirst().ifPresent(it -> {
                throw it.error("%s has no place here, since spec.namespaceSelector chooses the namespaces. Drop it."
                        .formatted(it.subject()));
            });
            Object unused = tenantDefaults.tenant("defaults", defaults, names);
        }
    }

    private static int count(Value value) {
        if (value.integer() < 1 || value.integer() > MOST) {
            throw value.refuse("that is out of range. Use 1 to " + MOST);
        }
        return (int) value.integer();
    }
}
