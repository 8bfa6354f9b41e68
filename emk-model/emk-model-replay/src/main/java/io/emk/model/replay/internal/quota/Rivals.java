package io.emk.model.replay.internal.quota;

import io.emk.model.types.Resources;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The simple policies that EMK is compared with. They know nothing of floors, ceilings or priorities. */
final class Rivals {
    private Rivals() {}

    /** No quotas at all: only the capacity limits. */
    static Contender noQuotas(Cluster cluster) {
        cluster.liftQuotas();
        return unused -> {};
    }

    static void splitEqually(Cluster cluster) {
        Schedule schedule = cluster.schedule;
        split(
                cluster,
                resource -> IntStream.range(0, schedule.tenants.size())
                        .mapToDouble(tenant -> schedule.isParent(tenant) ? 0 : 1)
                        .toArray());
    }

    /** Splits each resource in the first step, in proportion to the tenants' parts of it, and never again. */
    static void split(Cluster cluster, IntFunction<double[]> partsOfResource) {
        if (cluster.step > 0) {
            return;
        }
        Resources pool = cluster.schedule.capacity;
        long[][] quotas = new long[cluster.schedule.tenants.size()][pool.size()];
        for (int r = 0; r < pool.size(); r++) {
            double[] parts = partsOfResource.apply(r);
            double total = Arrays.stream(parts).sum();
            long capacity = pool.get(pool.names().get(r));
            long left = capacity;
            for (int tenant = 0; tenant < quotas.length; tenant++) {
                quotas[tenant][r] = Math.min(left, (long) (capacity * parts[tenant] / total));
                left -= quotas[tenant][r];
            }
        }
        Arrays.stream(cluster.schedule.leaves)
                .forEach(tenant -> cluster.write(tenant, pool.withAmounts(quotas[tenant])));
    }

    /**
     * Starts from an equal split. After a refusal it raises the quota by what was refused, in order of arrival, from free
     * room and then from the quotas with most idle room.
     */
    static void raiseAfterRefusals(Cluster cluster) {
        splitEqually(cluster);
        if (!cluster.anyWaits()) {
            return;
        }
        Schedule schedule = cluster.schedule;
        int[] tenants = schedule.leaves;
        Resources[] needed = cluster.uses();
        Resources room = schedule.capacity.minus(Stream.of(needed).reduce(Resources.NONE, Resources::plus));
        for (int instance : Arrays.stream(tenants)
                .flatMap(tenant -> cluster.waiting(tenant).stream().mapToInt(each -> each))
                .sorted()
                .toArray()) {
            if (schedule.request[instance].fitsIn(room)) {
                room = room.minus(schedule.request[instance]);
                needed[schedule.tenant[instance]] = needed[schedule.tenant[instance]].plus(schedule.request[instance]);
            }
        }
        IntFunction<Resources> quota = tenant -> cluster.writtenQuota(tenant).orElse(Resources.NONE);
        if (Arrays.stream(tenants).allMatch(tenant -> needed[tenant].fitsIn(quota.apply(tenant)))) {
            return;
        }
        Resources[] next = IntStream.range(0, needed.length)
                .mapToObj(tenant -> quota.apply(tenant).max(needed[tenant]))
                .toArray(Resources[]::new);
        for (String resource : schedule.capacity.names()) {
            IntToLongFunction idle = tenant -> next[tenant].get(resource) - needed[tenant].get(resource);
            long excess = Stream.of(next).mapToLong(each -> each.get(resource)).sum() - schedule.capacity.get(resource);
            for (int donor : Arrays.stream(tenants)
                    .boxed()
                    .sorted(Comparator.comparingLong(tenant -> -idle.applyAsLong(tenant)))
                    .toList()) {
                long taken = Math.max(0, Math.min(excess, idle.applyAsLong(donor)));
                next[donor] = next[donor].with(resource, next[donor].get(resource) - taken);
                excess -= taken;
            }
        }
        // Decreases go first, so that it never overcommits.
        Arrays.stream(tenants)
                .filter(tenant -> !quota.apply(tenant).fitsIn(next[tenant]))
                .forEach(tenant -> cluster.write(
                        tenant, quota.apply(tenant).minus(quota.apply(tenant).minus(next[tenant]))));
        Arrays.stream(tenants)
                .filter(tenant -> !next[tenant].fitsIn(quota.apply(tenant)))
                .forEach(tenant -> cluster.write(tenant, next[tenant]));
    }
}
