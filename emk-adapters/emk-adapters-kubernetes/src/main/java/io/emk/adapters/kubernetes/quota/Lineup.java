package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.spec.Membership;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Who is in a pool, as far as its declaration says. It serves every reading of that {@link QuotaPool}. Immutable. */
final class Lineup {
    final QuotaPool pool;
    final Membership membership;

    final boolean dependsOnAllNamespaces;

    /** With no seats yet. */
    final List<PoolMember> members = new ArrayList<>();

    final Map<String, Integer> indexById = new HashMap<>();

    /** The namespaces of the members that are planned, each with the index of its member. */
    final Map<String, Integer> planned = new HashMap<>();

    /** Those, and the namespaces of the members that are set aside. */
    final Set<String> named = new HashSet<>();

    private final List<Membership.Member> verdicts;

    Lineup(QuotaPool pool, String operatorNamespace) {
        this.pool = pool;
        membership = pool.membership.apply(operatorNamespace);
        dependsOnAllNamespaces = pool.dependsOnAllNamespaces();
        verdicts = membership.check();
        for (int index = 0; index < verdicts.size(); index++) {
            PoolMember member = newMember(index);
            members.add(member);
            indexById.put(member.id(), index);
            named.addAll(member.namespaces());
            for (String namespace : member.isPlanned() ? member.namespaces() : List.<String>of()) {
                planned.put(namespace, index);
            }
        }
    }

    PoolMember newMember(int index) {
        return new PoolMember(
                verdicts.get(index), pool.sources.isEmpty() ? EmkPools.Source.HOST : pool.sources.get(index));
    }
}
