package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.spec.Problem;
import io.emk.adapters.spec.internal.TenantSpec;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One tenant of a pool, inline or a {@link TenantResource}, with what its declaration came to. */
public final class PoolMember {
    private final String id;
    private final TenantSpec spec;
    private final @Nullable TenantResource resource;

    // Filled in while the snapshot is read, and left alone after that.
    boolean group;
    boolean reportedHere;
    Resources used = Resources.NONE;

    @Nullable
    ManagedQuota quota;

    @Nullable
    Tenant tenant;

    @Nullable
    Problem problem;

    PoolMember(String id, TenantSpec spec, @Nullable TenantResource resource) {
        this.id = id;
        this.spec = spec;
        this.resource = resource;
    }

    /** Returns the id. */
    public String id() {
        return id;
    }

    /** Returns the declaration, which belongs to a cache: do not change it. */
    public TenantSpec spec() {
        return spec;
    }

    /** Returns the resource that declares it, unless it is inline. */
    public Optional<TenantResource> resource() {
        return Optional.ofNullable(resource);
    }

    /** Returns the namespace that it names, or {@code tenant-<id>}. A {@linkplain #isGroup group} has no use for it. */
    public String namespace() {
        return Objects.requireNonNullElseGet(spec.namespace, () -> "tenant-" + id);
    }

    /** Returns whether it is a parent, and so has no quota of its own. */
    public boolean isGroup() {
        return group;
    }

    /** Returns whether it takes part in the plan. If not, it has a {@link #problem} and keeps any quota that it has. */
    public boolean isPlanned() {
        return tenant != null;
    }

    /** Returns why its quota is not written. */
    public Optional<Problem> problem() {
        return Optional.ofNullable(problem);
    }

    /** Returns whether this pool writes its status. Of several pools that select a Tenant, only one does. */
    public boolean isReportedHere() {
        return reportedHere;
    }

    /** Returns what it uses of the resources that the pool divides. */
    public Resources used() {
        return used;
    }

    /** Returns the quota that EMK last wrote into its namespace. */
    public Optional<Resources> quota() {
        return ManagedQuota.stated(quota);
    }

    /** Returns whether it has a quota, and admission already goes by that very one. */
    public boolean isEnforced() {
        return quota != null && quota().isPresent() && quota.isConfirmed();
    }
}
