package io.emk.adapters.files.quota;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.Documents;
import io.emk.adapters.files.internal.Node;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.types.Resources;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A pool as files declare it: EMK and Tenant manifests, tables of tenants, or both. Not thread-safe.
 *
 * <pre>{@code
 * TenantPool pool = TenantPool.reader().read(List.of(input));
 * QuotaPlan plan = new QuotaPlanner(pool.settings().build()).plan(pool.snapshot(Instant.now()));
 * }</pre>
 */
public final class TenantPool {
    private final Optional<Node> spec;
    private final Resources capacity;
    private final List<Member> members;

    private TenantPool(Optional<Node> spec, Resources capacity, List<Member> members) {
        this.spec = spec;
        this.capacity = capacity;
        this.members = members;
    }

    /** Starts a reader. */
    public static Reader reader() {
        return new Reader();
    }

    /**
     * Returns a new builder that holds the EMK resource's policy, or the defaults if there is no such resource.
     *
     * @throws io.emk.adapters.files.InputException if a setting is refused
     */
    public QuotaSettings.Builder settings() {
        return spec.map(PoolSettings::read).orElseGet(QuotaSettings::builder);
    }

    /** Returns the stated capacity less the reserve, or else that in the EMK resource's status, or else none. */
    public Resources capacity() {
        return capacity;
    }

    /** Returns the number of tenants, parents included. */
    public int size() {
        return members.size();
    }

    /**
     * Returns the pool as seen at the given time.
     *
     * @throws io.emk.adapters.files.InputException if an id is used twice, a parent is unknown or parents form a cycle
     */
    public QuotaSnapshot snapshot(Instant now) {
        QuotaSnapshot.Builder snapshot = QuotaSnapshot.builder(now, capacity);
        members.forEach(member -> snapshot.add(member.tenant(), member.observation()));
        try {
            return snapshot.build();
        } catch (IllegalArgumentException e) {
            throw located(e);
        }
    }

    private RuntimeException located(IllegalArgumentException refusal) {
        Map<String, Member> byId = new HashMap<>();
        for (Member member : members) {
            Member first = byId.putIfAbsent(member.tenant().id(), member);
            if (first != null) {
                return member.error("The id '%s' is a duplicate of that in %s, line %d. Give each tenant its own."
                        .formatted(member.tenant().id(), first.source(), first.line()));
            }
        }
        Map<String, String> problems = QuotaSnapshot.parentProblems(
                members.stream().map(Member::tenant).toList());
        for (Member member : members) {
            String problem = problems.get(member.tenant().id());
            if (problem != null) {
                return member.error(problem);
            }
        }
        return refusal;
    }

    /** Reads a pool from files. */
    public static final class Reader {
        private @Nullable String name;
        private Resources capacity = Resources.NONE;

        private Reader() {}

        /** Chooses among several EMK resources. */
        public Reader pool(String name) {
            this.name = name;
            return this;
        }

        /** Sets a capacity that, unless empty, replaces any in the files. */
        public Reader capacity(Resources capacity) {
            this.capacity = capacity;
            return this;
        }

        /**
         * Does as {@link #capacity(Resources)} with a list such as {@code cpu=64,memory=256Gi}, which is read and checked
         * as a manifest's capacity would be.
         *
         * @param source what messages call the list
         * @throws io.emk.adapters.files.InputException if the list is refused
         */
        public Reader capacity(String source, String list, Consumer<String> warnings) {
            return capacity(TenantManifest.amounts(Node.ofList(source, list, warnings)));
        }

        /**
         * Reads the files. The pool has its inline tenants, the Tenant resources that it selects (all of them if there
         * is no EMK resource), and every tenant of a table.
         *
         * @throws io.emk.adapters.files.InputException if a file is refused
         * @throws IllegalArgumentException if there are several pools and none was chosen, or the chosen one is absent
         */
        public TenantPool read(List<Input> inputs) {
            Manifests manifests = new Manifests();
            inputs.stream().filter(Documents::areIn).forEach(manifests::read);
            Optional<Manifests.Pool> pool = manifests.pool(Optional.ofNullable(name));
            Optional<Node> spec = pool.map(Manifests.Pool::spec);
            Resources chosen = pool.map(found -> capacityOf(found.manifest())).orElse(capacity);
            List<Member> members = new ArrayList<>(pool.map(manifests::members).orElseGet(manifests::everyTenant));
            for (Input input : inputs) {
                if (!Documents.areIn(input)) {
                    members.addAll(new TenantTable(input, chosen.names()).read());
                }
            }
            return new TenantPool(spec, chosen, members);
        }

        private Resources capacityOf(Node manifest) {
            Resources declared = TenantManifest.amounts(manifest.get("spec", "capacity"));
            Resources reserve = TenantManifest.amounts(manifest.get("spec", "reserve"));
            Resources stated = capacity.isEmpty() ? declared : capacity;
            if (stated.isEmpty()) {
                // What the operator worked out from the nodes, with the reserve already taken off.
                return manifest.get("status", "capacity").resources();
            }
            Resources left = stated.minus(reserve);
            return stated.withAmounts(
                    stated.names().stream().mapToLong(left::get).toArray());
        }
    }
}
