package io.emk.adapters.spec.internal;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** An entry of an EMK's {@code spec.tenants}: a tenant's spec with its id. */
public final class InlineTenant extends TenantSpec {
    @JsonPropertyDescription("The tenant's id, unique in the pool.")
    @Required
    @Size(min = 1, max = 253)
    public @Nullable String id;
}
