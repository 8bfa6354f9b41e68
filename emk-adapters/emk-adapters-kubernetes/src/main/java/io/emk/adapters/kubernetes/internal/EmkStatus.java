package io.emk.adapters.kubernetes.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the operator last published about a pool, field for field as in YAML. Null is a field left out. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public final class EmkStatus {
    @JsonPropertyDescription("The generation of the spec that this status describes.")
    public @Nullable Long observedGeneration;

    @JsonPropertyDescription(
            "Ready and TenantsReady; under Recommend, SafeToEnforce; with reclaim: Evict, CanTakeBack.")
    public @Nullable List<Condition> conditions;

    @JsonPropertyDescription("How many tenants the pool has.")
    public @Nullable Integer tenantCount;

    @JsonPropertyDescription("What the pool divides: as stated, or as taken from its nodes.")
    public @Nullable Map<String, Quantity> capacity;

    @JsonPropertyDescription("The sum of the tenants' quotas.")
    public @Nullable Map<String, Quantity> allocated;

    @JsonPropertyDescription("The sum of the tenants' use.")
    public @Nullable Map<String, Quantity> used;

    @JsonPropertyDescription("TOPSIS scores by id, for at most 1,500 tenants: inline ones first, then by id.")
    public @Nullable Map<String, Double> scores;

    @JsonPropertyDescription(
            "The state of at most 200 tenants that have no Tenant resource, those with a problem first.")
    public @Nullable List<InlineStatus> tenants;

    @JsonPropertyDescription("The first 20 warnings of the plan.")
    public @Nullable List<String> warnings;

    @JsonPropertyDescription("Under Recommend, the first 20 evictions that Enforce would make.")
    public @Nullable List<String> evictions;

    @JsonPropertyDescription("Under Recommend, the first 50 of what emk check reports, errors first.")
    public @Nullable List<Finding> findings;

    /** An entry of {@code status.findings}. The severity is error or warning. */
    public record Finding(String severity, String subject, String message) {}

    /** An entry of {@code status.tenants}. */
    public static final class InlineStatus extends TenantStatus {
        @JsonPropertyDescription("The tenant's id.")
        public @Nullable String id;
    }
}
