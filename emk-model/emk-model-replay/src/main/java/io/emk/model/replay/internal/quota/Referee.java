package io.emk.model.replay.internal.quota;

import io.emk.model.types.Resources;
import java.util.List;
import java.util.stream.Stream;

/** Judges refusals and waits from the cluster's own figures, with none of the planner's arithmetic. */
final class Referee {
    private Referee() {}

    /**
     * Returns whether a refused instance would have fitted: within its tenant's and its parents' ceilings, and in the pool
     * beside what is in use and what the policy has set aside for floors and for instances that wait already.
     */
    static boolean hadRoom(Cluster cluster, Contender policy, int instance) {
        Schedule schedule = cluster.schedule;
        int own = schedule.tenant[instance];
        Resources[] taken = cluster.uses();
        Resources withInstance = Stream.of(taken).reduce(schedule.request[instance], Resources::plus);
        if (!withInstance.fitsIn(schedule.capacity)) {
            return false;
        }
        // Its tenant's own floor is there for it, but its tenant's earlier instances go first.
        boolean queues = cluster.waiting(own).size() > 1;
        taken[own] =
                (queues ? taken[own].max(policy.setAside(cluster, own)) : taken[own]).plus(schedule.request[instance]);
        Resources total = Resources.NONE;
        boolean withinCeilings = true;
        for (int tenant : schedule.childrenFirst) {
            taken[tenant] = taken[tenant].max(policy.setAside(cluster, tenant));
            Resources max = schedule.tenants.get(tenant).max();
            withinCeilings &= !schedule.isUnder(own, tenant)
                    || max.names().stream().allMatch(name -> taken[tenant].get(name) <= max.get(name));
            int parent = schedule.parent[tenant];
            if (parent < 0) {
                total = total.plus(taken[tenant]);
            } else {
                taken[parent] = taken[parent].plus(taken[tenant]);
            }
        }
        return withinCeilings && total.fitsIn(schedule.capacity);
    }

    /** Returns whether one of a tenant's waiting instances would fit within its floor of each resource that has one. */
    static boolean waitsWithinFloor(Cluster cluster, int tenant) {
        Resources floor = cluster.schedule.tenants.get(tenant).min();
        if (floor.isEmpty() || cluster.waiting(tenant).isEmpty()) {
            return false;
        }
        Resources unused = floor.minus(cluster.use(tenant));
        List<String> floored = floor.names();
        return cluster.waiting(tenant).stream()
                .map(instance -> cluster.schedule.request[instance])
                .anyMatch(request -> floored.stream().allMatch(name -> request.get(name) <= unused.get(name)));
    }
}
