package io.emk.adapters.kubernetes.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the operator last published about a tenant, field for field as in YAML. Null is a field left out. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public class TenantStatus {
    @JsonPropertyDescription("The generation of the spec that this status describes.")
    public @Nullable Long observedGeneration;

    @JsonPropertyDescription("The EMK resource that the tenant belongs to.")
    public @Nullable String pool;

    @JsonPropertyDescription("The first 20 namespaces that labels give it.")
    public @Nullable List<String> namespaces;

    @JsonPropertyDescription("The TOPSIS score, from 0 to 1.")
    public @Nullable Double score;

    @JsonPropertyDescription("The quota: as written under Enforce, as proposed under Recommend.")
    public @Nullable Map<String, Quantity> quota;

    @JsonPropertyDescription("What the tenant's pods and claims request now.")
    public @Nullable Map<String, Quantity> used;

    @JsonPropertyDescription("The part of its idle floors that other tenants are using.")
    public @Nullable Map<String, Quantity> lent;

    @JsonPropertyDescription("The part of its use that lies in others' idle floors, and can be taken back.")
    public @Nullable Map<String, Quantity> borrowed;

    @JsonPropertyDescription("Since when it has waited for a pod that its floor covers.")
    public @Nullable String floorUnmetSince;

    @JsonPropertyDescription("The first 5 budgets, stuck pods or refusals that keep it from taking its room back.")
    public @Nullable List<String> obstacles;

    @JsonPropertyDescription("Which limit set the quota.")
    public @Nullable String reason;

    @JsonPropertyDescription("Ready, and Isolated if the tenant opts in.")
    public @Nullable List<Condition> conditions;
}
