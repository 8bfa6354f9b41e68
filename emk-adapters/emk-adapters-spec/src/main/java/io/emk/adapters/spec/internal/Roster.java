package io.emk.adapters.spec.internal;

import io.emk.adapters.spec.Membership;
import io.emk.adapters.spec.Problem;
import io.emk.adapters.spec.internal.text.Field;
import io.emk.adapters.spec.internal.text.FieldException;
import io.emk.model.types.tenant.Tenant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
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

    /** Where a tenant is declared. */
    public enum Origin {
        RESOURCE,
        INLINE,
        /** Nowhere: the pool's {@code namespaceSelector} makes it, from {@code tenantDefaults}. */
        LABELS
    }

    /**
     * A tenant's declaration.
     *
     * @param field the place of its spec in the manifest
     * @param selected the namespaces that labels give it
     */
    public record Declared(
            String id, Map<String, String> labels, TenantSpec spec, Field field, Origin origin, List<String> selected) {
        /** Declares a Tenant resource. */
        public Declared(String id, Map<String, String> labels, TenantSpec spec) {
            this(id, labels, spec, Field.SPEC, Origin.RESOURCE, List.of());
        }

        /** Returns whether it is a Tenant resource. */
        public boolean isResource() {
            return origin == Origin.RESOURCE;
        }

        /** Returns whether labels choose its namespaces. */
        public boolean followsLabels() {
            return origin == Origin.LABELS || spec.namespaceSelector != null;
        }

        /** Returns what counts even of a faulty tenant. */
        public Tenant outline() {
            Tenant.Builder outline = Tenant.builder(id.isBlank() ? "(blank)" : id);
            List<String> namespaces = Stream.of(
                            Stream.ofNullable(spec.namespace),
                            Stream.ofNullable(spec.namespaces).flatMap(List::stream),
                            selected.stream())
                    .flatMap(it -> it)
                    .filter(it -> !it.isBlank())
                    .distinct()
                    .toList();
            if (!namespaces.isEmpty()) {
                outline.namespaces(namespaces);
            }
            Optional.ofNullable(spec.parent).filter(it -> !it.isBlank()).ifPresent(outline::parent);
            return outline.build();
        }

        private Declared given(Selection selection) {
            return spec.namespaceSelector == null
                    ? this
                    : new Declared(id, labels, spec, field, origin, selection.ofDeclared.getOrDefault(id, List.of()));
        }
    }

    private final EmkSpec spec;
    private final Namespaces namespaces;
    private final Selection selection;
    private final Membership membership;
    private final List<Declared> declared = new ArrayList<>();
    private final List<Tenant> outsiders;
    private final Set<String> reportedElsewhere = new HashSet<>();

    /**
     * Reads every tenant of a pool.
     *
     * @param existing the cluster's namespaces
     * @throws FieldException if the pool's own selector is faulty
     */
    public Roster(
            Pool pool,
            List<Pool> others,
            List<Declared> resources,
            List<Namespaces.Entry> existing,
            ResourceNames names,
            String operatorNamespace) {
        spec = pool.spec();
        namespaces = new Namespaces(existing, operatorNamespace);
        membership = new Membership(pool.name(), operatorNamespace);
        List<Declared> stated = declaredIn(spec, resources);
        selection = new Selection(spec, stated, resources, namespaces);
        selectAmong(pool, others, resources, stated);

        stated.forEach(it -> declared.add(it.given(selection)));
        TenantSpec defaults = Objects.requireNonNullElseGet(spec.tenantDefaults, TenantSpec::new);
        selection.ofImplied.forEach((id, selected) -> declared.add(
                new Declared(id, Map.of(), defaults, Field.SPEC.at("tenantDefaults"), Origin.LABELS, selected)));
        declared.forEach(it -> enrol(it, names));
        Predicate<Map<String, String>> selects = spec.selectsTenant();
        outsiders = resources.stream()
                .filter(it -> !selects.test(it.labels()))
                .map(it -> it.given(selection).outline())
                .toList();
    }

    /** Returns the inline tenants as listed, the selected ones in the order given, and then those from labels by id. */
    public List<Declared> declared() {
        return Collections.unmodifiableList(declared);
    }

    /** Returns the pool, whose first members are those of {@link #declared}, in that order. */
    public Membership membership() {
        return membership;
    }

    /** Returns the Tenant resources that the pool does not select. */
    public List<Tenant> outsiders() {
        return outsiders;
    }

    /** Returns whether this pool writes a tenant's status. Of several pools that select a Tenant, only one does. */
    public boolean reportsOn(Declared tenant) {
        return !tenant.isResource() || !reportedElsewhere.contains(tenant.id());
    }

    /** Returns whether a change of some namespace's labels could change the pool. */
    public boolean followsLabels() {
        return spec.namespaceSelector != null || declared.stream().anyMatch(Declared::followsLabels);
    }

    /** Returns what a tenant's quotas must call it. Later rosters go by that when a namespace has lost its labels. */
    public String nameOnQuota(String id) {
        return selection.ofImplied.containsKey(id) ? Selection.FROM_LABELS + id : id;
    }

    /** Returns, by namespace, why it stays with a tenant although its labels no longer say so. */
    public Map<String, Problem> strays() {
        return Collections.unmodifiableMap(selection.strays);
    }

    /** Returns a message for each of the pool's own selectors that matches nothing, which is most likely a slip. */
    public List<String> idleSelectors() {
        List<String> messages = new ArrayList<>();
        List<Namespaces.Entry> selected = namespaces.selectedBy(spec.namespaceSelector);
        LabelSelector tenants = spec.tenantSelector;
        boolean selectsAll = tenants != null && tenants.matchLabels == null && tenants.matchExpressions == null;
        if (tenants != null && !selectsAll && declared.stream().noneMatch(Declared::isResource)) {
            messages.add("spec.tenantSelector matches no Tenant. Check it against their labels.");
        }
        if (spec.namespaceSelector != null && selected.isEmpty()) {
            messages.add("spec.namespaceSelector matches no namespace. Check it against their labels.");
        } else if (spec.groupBy != null
                && selected.stream().noneMatch(it -> it.labels().containsKey(spec.groupBy))) {
            messages.add("spec.groupBy is '%s', a label that no selected namespace has. Check its spelling."
                    .formatted(spec.groupBy));
        }
        if (messages.isEmpty() && declared.isEmpty()) {
            messages.add("The pool has no tenants. Give it a namespaceSelector, a tenantSelector or tenants.");
        }
        return messages;
    }

    /** Two pools that name one namespace are in conflict. If both only select it, the first has it. */
    private void selectAmong(Pool pool, List<Pool> others, List<Declared> resources, List<Declared> stated) {
        Set<String> taken = new HashSet<>();
        Map<String, String> wantedBy = new HashMap<>();
        for (Pool other : others.stream().sorted(PRECEDENCE).toList()) {
            List<Declared> theirs = declaredInOther(other.spec(), resources);
            boolean goesFirst = PRECEDENCE.compare(other, pool) < 0;
            // A pool that only recommends must not disturb one that enforces.
            if (other.spec().enforces() || !spec.enforces()) {
                membership.addRivals(
                        other.name(),
                        theirs.stream()
                                .filter(it -> !it.followsLabels())
                                .map(Declared::outline)
                                .toList());
                Selection.namedIn(other.spec(), theirs).forEach(taken::add);
                List<String> selected =
                        Selection.selectedIn(other.spec(), theirs, namespaces).toList();
                selected.forEach(namespace -> wantedBy.putIfAbsent(namespace, other.name()));
                taken.addAll(goesFirst ? selected : List.of());
            }
            if (goesFirst) {
                theirs.stream().filter(Declared::isResource).forEach(it -> reportedElsewhere.add(it.id()));
            }
        }
        selection.assign(taken, wantedBy.keySet());
        Stream.concat(selection.ofDeclared.values().stream(), selection.ofImplied.values().stream())
                .flatMap(List::stream)
                .forEach(wantedBy::remove);
        Selection.namedIn(spec, stated).forEach(wantedBy::remove);
        wantedBy.forEach((namespace, other) -> membership.addRivals(
                other, List.of(Tenant.builder(namespace).namespace(namespace).build())));
    }

    private void enrol(Declared tenant, ResourceNames names) {
        try {
            Tenant read = tenant.spec().tenant(tenant.id(), tenant.field(), names);
            membership.add(
                    tenant.selected().isEmpty()
                            ? read
                            : read.toBuilder().namespaces(tenant.selected()).build());
        } catch (FieldException e) {
            membership.addFaulty(tenant.outline(), new Problem("InvalidSpec", String.valueOf(e.getMessage())));
        }
        if (tenant.followsLabels() && tenant.selected().isEmpty()) {
            membership.markWithoutNamespaces();
        }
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
                    Field.SPEC.at("tenants").at(inline.size()),
                    Origin.INLINE,
                    List.of()));
        }
        return inline;
    }
}
