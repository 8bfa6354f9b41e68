package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a reading finds of a pool as a whole.
 *
 * @param capacity all that the pool divides
 * @param plannable that, less what the quotas outside the plan still hold
 * @param toRepair the namespaces that need a step of {@link ScopeRepair}
 */
record Frame(Resources capacity, Resources plannable, Leftovers leftovers, Set<String> toRepair) {
    static Frame of(Lineup lineup, ClusterView cluster, Authorship author) {
        QuotaPool pool = lineup.pool;
        List<SlimQuota> owned = cluster.quotasNamed(author.quotaName()).stream()
                .filter(pool::owns)
                .toList();
        List<SlimQuota> outsidePlan = owned.stream()
                .filter(it -> !lineup.planned.containsKey(it.namespace()))
                .toList();
        Leftovers leftovers = new Leftovers(
                outsidePlan.stream()
                        .filter(it -> !lineup.named.contains(it.namespace()))
                        .toList(),
                lineup,
                cluster);
        List<SlimQuota> staying = new ArrayList<>(leftovers.kept);
        outsidePlan.stream().filter(it -> lineup.named.contains(it.namespace())).forEach(staying::add);

        Resources whole = pool.capacity.isEmpty() ? capacityOfNodes(lineup, cluster, owned, staying) : pool.capacity;
        Resources capacity = Amounts.only(whole.plus(pool.growth).minus(pool.reserve), whole.names());
        Resources held = staying.stream()
                .map(it -> it.held().max(cluster.used(it.namespace(), it, capacity.names())))
                .reduce(Resources.NONE, Resources::plus);
        Set<String> toRepair = Stream.concat(
                        owned.stream().filter(SlimQuota::scoped),
                        cluster.quotasNamed(author.standInName()).stream().filter(pool::owns))
                .filter(it -> !it.written().isEmpty())
                .map(SlimQuota::namespace)
                .collect(Collectors.toSet());
        return new Frame(capacity, Amounts.only(capacity.minus(held), capacity.names()), leftovers, toRepair);
    }

    /** A namespace in which a quota stays outside the plan is charged through that quota, and not through its pods. */
    private static Resources capacityOfNodes(
            Lineup lineup, ClusterView cluster, List<SlimQuota> owned, List<SlimQuota> staying) {
        QuotaPool pool = lineup.pool;
        NodeCapacity capacity = new NodeCapacity(
                cluster.nodes.in(ClusterView.NODES).stream()
                        .filter(it -> pool.nodes.test(it.labels()))
                        .toList(),
                pool.growth);
        owned.forEach(capacity::keepDevicesOf);
        Set<String> charged = staying.stream().map(SlimQuota::namespace).collect(Collectors.toSet());
        cluster.pods.namespaces().stream()
                .filter(namespace -> !lineup.planned.containsKey(namespace) && !charged.contains(namespace))
                .forEach(namespace -> cluster.pods.in(namespace).forEach(capacity::allowFor));
        return capacity.amounts();
    }
}
