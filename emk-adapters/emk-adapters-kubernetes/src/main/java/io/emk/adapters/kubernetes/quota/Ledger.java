package io.emk.adapters.kubernetes.quota;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What each namespace of a pool can hold at most, against the pool's capacity and each parent's {@code max}. A quota is
 * written only if it is granted here. It is kept from one grant to the next, and counts again only what has changed. Not
 * thread-safe.
 */
final class Ledger {
    /** The sum under the pool as a whole, or under a parent. It is exact, so that an absurd quota can be taken out again. */
    private static final class Total {
        private final Map<String, BigInteger> amounts = new HashMap<>();

        void replace(Resources before, Resources after) {
            for (String resource : before.max(after).names()) {
                amounts.merge(
                        resource, BigInteger.valueOf(after.get(resource) - before.get(resource)), BigInteger::add);
            }
        }

        boolean hasRoomFor(Resources more, Resources limit) {
            return limit.names().stream()
                    .allMatch(it -> more.get(it) == 0
                            || amounts.getOrDefault(it, BigInteger.ZERO)
                                            .compareTo(BigInteger.valueOf(limit.get(it) - more.get(it)))
                                    <= 0);
        }
    }

    /** One namespace, with all the parents above it. */
    private static final class Account {
        final List<Tenant> parents;
        Resources held = Resources.NONE;

        Account(List<Tenant> parents) {
            this.parents = parents;
        }
    }

    private final ClusterView cluster;
    private final Authorship author;
    private final Lineup lineup;
    private final List<String> resources;
    private final long layoutVersion;
    private final Map<String, Account> accounts = new HashMap<>();
    private final Total pool = new Total();
    private final Map<String, Total> parents = new HashMap<>();

    /** The namespaces to count again, whether or not they change. */
    private Set<String> uncounted = new HashSet<>();

    private long mark;

    Ledger(ClusterView cluster, Authorship author, QuotaReading reading) {
        this.cluster = cluster;
        this.author = author;
        lineup = reading.lineup;
        resources = reading.capacity().names();
        layoutVersion = cluster.layoutVersion();
        reading.seats.forEach(
                (namespace, seat) -> accounts.put(namespace, new Account(reading.parentsOf(seat.member))));
        for (String name : List.of(author.quotaName(), author.standInName())) {
            cluster.quotasNamed(name, namespace -> !lineup.planned.containsKey(namespace))
                    .forEach(it -> accountOf(it.namespace()));
        }
        mark = cluster.journal.mark();
        uncounted.addAll(accounts.keySet());
    }

    /** Returns whether it has the right namespaces, parents and resources for a reading. */
    @SuppressWarnings("ReferenceEquality")
    boolean serves(QuotaReading reading) {
        return reading.lineup == lineup
                && cluster.layoutVersion() == layoutVersion
                && resources.equals(reading.capacity().names());
    }

    /** Goes back to what the cluster shows now, without all that was held or granted since. */
    void recount() {
        long next = cluster.journal.mark();
        uncounted.addAll(cluster.journal.since(mark, accounts.keySet()));
        mark = next;
        uncounted.forEach(namespace -> set(accountOf(namespace), heldIn(namespace)));
        uncounted = new HashSet<>();
    }

    /** Records that a namespace can hold at least this much. */
    void hold(String namespace, Resources amounts) {
        Account account = accountOf(namespace);
        uncounted.add(namespace);
        set(account, account.held.max(amounts));
    }

    /** Records a quota unless it takes some total above its limit, or further above. */
    boolean grant(String namespace, Resources quota, Resources capacity) {
        Account account = accountOf(namespace);
        Resources more = quota.minus(account.held);
        boolean fits = pool.hasRoomFor(more, capacity)
                && account.parents.stream().allMatch(it -> totalUnder(it).hasRoomFor(more, it.max()));
        if (fits) {
            hold(namespace, quota);
        }
        return fits;
    }

    private Resources heldIn(String namespace) {
        boolean planned = lineup.planned.containsKey(namespace);
        SlimQuota own = cluster.quota(namespace, author.quotaName());
        return Stream.of(own, cluster.quota(namespace, author.standInName()))
                .filter(it -> it != null && (planned || lineup.pool.owns(it)))
                .map(SlimQuota::held)
                .reduce(planned ? cluster.used(namespace, own, resources) : Resources.NONE, Resources::max);
    }

    private void set(Account account, Resources held) {
        if (!held.equals(account.held)) {
            pool.replace(account.held, held);
            account.parents.forEach(it -> totalUnder(it).replace(account.held, held));
            account.held = held;
        }
    }

    private Account accountOf(String namespace) {
        return accounts.computeIfAbsent(namespace, unused -> new Account(List.of()));
    }

    private Total totalUnder(Tenant parent) {
        return parents.computeIfAbsent(parent.id(), unused -> new Total());
    }
}
