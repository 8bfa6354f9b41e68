package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.spec.Membership;
import io.emk.adapters.spec.Problem;
import io.emk.adapters.spec.internal.TenantSpec;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One tenant of a pool, with what its declaration came to and what was seen in its namespaces. */
public final class PoolMember {
    private final Membership.Member verdict;
    private final EmkPools.Source source;

    // Filled in while the pool is read, and left alone after that.
    final List<Seat> seats = new ArrayList<>(1);

    @Nullable
    Problem leftover;

    PoolMember(Membership.Member verdict, EmkPools.Source source) {
        this.source = source;
        this.verdict = verdict;
    }

    /** Returns the id. */
    public String id() {
        return tenant().id();
    }

    /** Returns the declaration. */
    public Tenant tenant() {
        return verdict.tenant();
    }

    /** Returns its first namespace, which is usually its only one. A {@linkplain #isGroup group} has no use for it. */
    public String namespace() {
        return tenant().namespace();
    }

    /** Returns all its namespaces: none for a group, or if its selector matches none. */
    public List<String> namespaces() {
        return verdict.namespaces();
    }

    /** Returns whether labels choose its namespaces, which then come and go without a change to its declaration. */
    public boolean followsLabels() {
        return source.declared() != null && source.declared().followsLabels();
    }

    TenantSpec.@Nullable Isolation isolation() {
        return source.declared() == null ? null : source.declared().spec().isolation;
    }

    /** Returns the Tenant resource that declares it, if one does. Its status may have changed since. */
    public Optional<TenantResource> resource() {
        return Optional.ofNullable(source.resource());
    }

    /** Returns whether this pool writes its status. Of several pools that select a Tenant, only one does. */
    public boolean isReportedHere() {
        return source.reportedHere();
    }

    /** Returns whether it is a parent, and so has no quota of its own. */
    public boolean isGroup() {
        return verdict.isGroup();
    }

    /** Returns whether it takes part in the plan. If not, it has a {@link #problem} and keeps any quota that it has. */
    public boolean isPlanned() {
        return verdict.problem().isEmpty();
    }

    /** Returns what is wrong with its declaration or its namespaces. */
    public Optional<Problem> problem() {
        return verdict.problem()
                .or(() -> lastingSeats()
                        .flatMap(it -> Stream.ofNullable(it.problem))
                        .findFirst())
                .or(() -> Optional.ofNullable(leftover));
    }

    /** Returns whether it still has a quota in a namespace that it no longer names, which may be a slip. */
    public boolean hasLeftover() {
        return leftover != null;
    }

    /** Returns what it uses of the resources that the pool divides. */
    public Resources used() {
        return seats.stream().map(it -> it.used).reduce(Resources.NONE, Resources::plus);
    }

    /** Returns the sum of the quotas in its namespaces, as they were read. */
    public Optional<Resources> quota() {
        return seats.stream().flatMap(it -> it.stated().stream()).reduce(Resources::plus);
    }

    /** Returns whether each of its namespaces has a quota, and admission already goes by that very one. */
    public boolean isEnforced() {
        return !isGroup()
                && lastingSeats().allMatch(it -> it.quota != null && it.stated().isPresent() && it.quota.isInForce());
    }

    /** It is no fault if a namespace that only its labels brought in is deleted. */
    private Stream<Seat> lastingSeats() {
        return seats.stream()
                .filter(it -> !(followsLabels()
                        && it.problem != null
                        && it.problem.reason().startsWith("Namespace")));
    }
}
