package io.emk.adapters.spec.internal;

import io.emk.adapters.spec.Membership;
import io.emk.adapters.spec.Problem;
import io.emk.adapters.spec.internal.text.Field;
import io.emk.adapters.spec.internal.text.FieldException;
import io.emk.model.types.tenant.Tenant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The tenants that a pool's resources declare, each with its verdict, given the other pools. */
public final class Roster {
    /** Where two pools want the same thing, the first has the say: one that enforces, then the older, then by name. */
    private static final Comparator<Pool> PRECEDENCE = Comparator.comparing(
                    (Pool pool) -> !pool.spec().enforces())
            .thenComparing(Pool::created)
            .thenComparing(Pool::name);

    /** An EMK resource, with its creation time as Kubernetes spells it. */
    public record Pool(String name, String created, EmkSpec spec) {}

    /** A Tenant resource, or an entry of a pool's {@code tenants}, with the place of its spec in the manifest. */
    public record Declared(String id, Map<String, String> labels, TenantSpec spec, Field field) {
        /** Declares a Tenant resource. */
        public Declared(String id, Map<String, String> labels, TenantSpec spec) {
            this(id, labels, spec, Field.SPEC);
        }

        /** Returns whether it stands in the pool's own spec. */
        public boolean isInline() {
            return spec instanceof InlineTenant;
        }

        /** Returns what counts even of a faulty tenant. */
        public Tenant outline() {
            Tenant.Builder outline = Tenant.builder(id.isBlank() ? "(blank)" : id);
            Optional.ofNullable(spec.namespace).filter(it -> !it.isBlank()).ifPresent(outline::namespace);
            Optional.ofNullable(spec.parent).filter(it -> !it.isBlank()).ifPresent(outline::parent);
            return outline.build();
        }
    }

    private final List<Declared> declared;
    private final Membership membership;
    private final Set<String> reportedElsewhere = new HashSet<>();

    /**
     * Reads every tenant of a pool.
     *
     * @throws FieldException if the pool's own selector is faulty
     */
    public Roster(
            Pool pool, List<Pool> others, List<Declared> resources, ResourceNames names, String operatorNamespace) {
        declared = declaredIn(pool.spec(), resources);
        membership = new Membership(pool.name(), operatorNamespace);
        for (Declared tenant : declared) {
            try {
                membership.add(tenant.spec().tenant(tenant.id(), tenant.field(), names));
            } catch (FieldException e) {
                membership.addFaulty(tenant.outline(), new Problem("InvalidSpec", String.valueOf(e.getMessage())));
            }
        }
        for (Pool other : others.stream().sorted(PRECEDENCE).toList()) {
            List<Declared> theirs = declaredInOther(other.spec(), resources);
            // A pool that only recommends must not disturb one that enforces.
            if (other.spec().enforces() || !pool.spec().enforces()) {
                membership.addRivals(
                        other.name(), theirs.stream().map(Declared::outline).toList());
            }
            if (PRECEDENCE.compare(other, pool) < 0) {
                theirs.stream().filter(it -> !it.isInline()).forEach(it -> reportedElsewhere.add(it.id()));
            }
        }
    }

    /** Returns the inline tenants as listed, then the selected ones in the order given. */
    public List<Declared> declared() {
        return declared;
    }

    /** Returns the pool, whose first members are those of {@link #declared}, in that order. */
    public Membership membership() {
        return membership;
    }

    /** Returns whether this pool writes a tenant's status. Of several pools that select a Tenant, only one does. */
    public boolean reportsOn(Declared tenant) {
        return tenant.isInline() || !reportedElsewhere.contains(tenant.id());
    }

    /** Returns the tenants of some pool. A faulty selector, which that pool's own status shows, selects nobody. */
    public static List<Declared> declaredInOther(EmkSpec pool, List<Declared> resources) {
        try {
            return declaredIn(pool, resources);
        } catch (FieldException shownOnThatPool) {
            return inline(pool);
        }
    }

    private static List<Declared> declaredIn(EmkSpec pool, List<Declared> resources) {
        Predicate<Map<String, String>> selects = pool.selectsTenant();
        return Stream.concat(inline(pool).stream(), resources.stream().filter(it -> selects.test(it.labels())))
                .toList();
    }

    private static List<Declared> inline(EmkSpec pool) {
        List<Declared> inline = new ArrayList<>();
        for (InlineTenant tenant : Objects.requireNonNullElse(pool.tenants, List.<InlineTenant>of())) {
            inline.add(new Declared(
                    Objects.requireNonNullElse(tenant.id, ""),
                    Map.of(),
                    tenant,
                    Field.SPEC.at("tenants").at(inline.size())));
        }
        return inline;
    }
}
