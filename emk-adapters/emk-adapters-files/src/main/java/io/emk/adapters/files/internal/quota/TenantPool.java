package io.emk.adapters.files.internal.quota;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.InputException;
import io.emk.adapters.files.internal.Document;
import io.emk.adapters.files.internal.Documents;
import io.emk.adapters.spec.Membership;
import io.emk.adapters.spec.Problem;
import io.emk.adapters.spec.internal.EmkSpec;
import io.emk.adapters.spec.internal.LabelSelector;
import io.emk.adapters.spec.internal.ResourceNames;
import io.emk.adapters.spec.internal.Roster;
import io.emk.adapters.spec.internal.Roster.Declared;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A pool as files declare it: EMK and Tenant manifests, tables of tenants, or both. Whatever an API server would refuse,
 * or the operator would set aside, throws {@link InputException}.
 */
public final class TenantPool {
    /** Where deploy/ installs the operator. */
    public static final String OPERATOR_NAMESPACE = "emk-system";

    private final Manifests manifests;
    private final Roster.Pool pool;
    private final QuotaSettings settings;
    private final Resources capacity;
    private final ResourceNames names;
    private final Roster roster;
    private final List<Member> members = new ArrayList<>();
    private final List<Membership.Member> verdicts;

    /**
     * Reads the tables among the inputs, whose manifests have been read already. The pool has its inline tenants, the Tenant resources that it selects (all of them if there is no
     * EMK resource), and every tenant of a table.
     *
     * @param name chooses among several EMK resources
     * @param givenCapacity unless empty, replaces any in the files
     * @throws IllegalArgumentException if there are several pools and none was chosen, or the chosen one is absent
     */
    public TenantPool(List<Input> inputs, Manifests manifests, Optional<String> name, Resources givenCapacity) {
        this.manifests = manifests;
        Optional<Manifests.Pool> found = manifests.pool(name);
        pool = found.map(Manifests.Pool::declared).orElseGet(TenantPool::poolOfEveryTenant);
        settings = found.map(
                        it -> it.manifest().check(() -> pool.spec().settings().build()))
                .orElse(QuotaSettings.DEFAULT);
        Resources stated = givenCapacity.isEmpty() ? pool.spec().capacity() : givenCapacity;
        // What the operator worked out from the nodes has the reserve taken off already.
        capacity = stated.isEmpty() && found.isPresent()
                ? Manifests.amounts(found.get().manifest().get("status"), "capacity")
                : pool.spec().adjusted(stated);
        names = new ResourceNames(stated.max(pool.spec().capacity()).names());

        List<Roster.Pool> others = manifests.pools.values().stream()
                .map(Manifests.Pool::declared)
                .filter(it -> !it.equals(pool))
                .toList();
        roster = new Roster(pool, others, manifests.tenants, List.of(), names, OPERATOR_NAMESPACE);
        roster.declared().forEach(it -> members.add(Objects.requireNonNull(manifests.members.get(it.spec()))));
        found.filter(it -> others.isEmpty()).ifPresent(this::warnOfUnselected);
        for (Input input : inputs) {
            if (!Documents.areIn(input)) {
                new TenantTable(input, capacity.names()).forEach((tenant, member) -> {
                    roster.membership().addDraft(tenant);
                    members.add(member);
                });
            }
        }
        verdicts = roster.membership().check();
        // A faulty tenant takes its children and parents with it, so it is the one to name.
        // That a selector finds no namespace is no fault of a manifest.
        IntStream.range(0, verdicts.size())
                .filter(i -> verdicts.get(i).problem().isPresent())
                .filter(i -> !problem(i).reason().matches("NoNamespaces|EmptyGroup"))
                .boxed()
                .min(Comparator.comparing(i -> problem(i).reason().equals("InvalidParent")))
                .ifPresent(i -> {
                    throw refusal(i, found);
                });
    }

    /** Returns a new builder that holds the EMK resource's policy, or the defaults if there is no such resource. */
    public QuotaSettings.Builder settings() {
        return settings.toBuilder();
    }

    /** Returns the stated capacity less the reserve, or else that in the EMK resource's status, or else none. */
    public Resources capacity() {
        return capacity;
    }

    /** Returns the pool's name. */
    public String name() {
        return pool.name();
    }

    /** Returns whether labels choose some of its namespaces. Such tenants are left out here, where none are known. */
    public boolean followsLabels() {
        return roster.followsLabels();
    }

    /** Returns the number of tenants, parents included. */
    public int size() {
        return (int) verdicts.stream().filter(it -> it.problem().isEmpty()).count();
    }

    /** Returns the pool as seen at the given time. */
    public QuotaSnapshot snapshot(Instant now) {
        QuotaSnapshot.Builder snapshot = QuotaSnapshot.builder(now, capacity);
        for (int i = 0; i < verdicts.size(); i++) {
            Tenant tenant = verdicts.get(i).tenant();
            if (verdicts.get(i).problem().isEmpty()) {
                // A status does not say how the use is spread over several namespaces.
                snapshot.add(tenant, Map.of(tenant.namespace(), members.get(i).observation()));
            }
        }
        return snapshot.build();
    }

    /** Returns the pool that Tenant resources form where no EMK resource is given. */
    public static Roster.Pool poolOfEveryTenant() {
        EmkSpec spec = new EmkSpec();
        spec.tenantSelector = new LabelSelector();
        return new Roster.Pool("main", "", spec);
    }

    private void warnOfUnselected(Manifests.Pool pool) {
        Predicate<Map<String, String>> selects = pool.declared().spec().selectsTenant();
        List<Declared> others = manifests.tenants.stream()
                .filter(it -> !selects.test(it.labels()))
                .toList();
        if (!others.isEmpty()) {
            pool.manifest()
                    .get("spec", "tenantSelector")
                    .warn("spec.tenantSelector does not select '%s'%s, so they are left out. {} selects all."
                            .formatted(
                                    others.get(0).id(),
                                    others.size() > 1 ? " and " + (others.size() - 1) + " more" : ""));
        }
    }

    private Problem problem(int index) {
        return verdicts.get(index).problem().orElseThrow();
    }

    private InputException refusal(int index, Optional<Manifests.Pool> pool) {
        Member member = members.get(index);
        if (index < roster.declared().size()) {
            refuseFaultyField(roster.declared().get(index), member, pool);
        }
        Tenant tenant = verdicts.get(index).tenant();
        Predicate<Tenant> clashes = switch (problem(index).reason()) {
            case "DuplicateId" -> other -> other.id().equals(tenant.id());
            case "NamespaceConflict" -> other -> !Collections.disjoint(other.namespaces(), tenant.namespaces());
            default -> other -> false;
        };
        String second = IntStream.range(index + 1, verdicts.size())
                .filter(i -> clashes.test(verdicts.get(i).tenant()))
                .mapToObj(members::get)
                .findFirst()
                .map(it -> " The other is in %s, line %d.".formatted(it.input().name(), it.line()))
                .orElse("");
        return member.input()
                .error(
                        member.line(),
                        "Tenant '%s': %s%s"
                                .formatted(tenant.id(), problem(index).message(), second));
    }

    /** Tenants' manifests are too many to keep, so that of a faulty one is read again for the line of its field. */
    private void refuseFaultyField(Declared tenant, Member member, Optional<Manifests.Pool> pool) {
        Consumer<Document> read =
                manifest -> manifest.check(() -> tenant.spec().tenant(tenant.id(), tenant.field(), names));
        if (!tenant.isResource()) {
            read.accept(pool.orElseThrow().manifest());
            return;
        }
        Documents.forEachManifest(member.input(), manifest -> {
            if (manifest.get("metadata", "name").line() == member.line()) {
                read.accept(manifest);
            }
        });
    }
}
