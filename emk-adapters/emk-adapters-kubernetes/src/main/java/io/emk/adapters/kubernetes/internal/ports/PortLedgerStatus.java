package io.emk.adapters.kubernetes.internal.ports;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.kubernetes.api.model.Condition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the last repair of a ledger went. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public final class PortLedgerStatus {
    @JsonPropertyDescription("Ready: whether the last repair succeeded, and if not, why.")
    public @Nullable List<Condition> conditions;
}
