package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.spec.Problem;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantMetrics;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Puts what is known of a namespace at one moment into the planner's terms. */
record Observer(ClusterView cluster, Authorship author, PoolMemory memory, Terms terms, Instant now) {
    /**
     * All that an observation depends on outside its namespace.
     *
     * @param counted the resources that the pool divides
     */
    record Terms(
            List<String> counted,
            boolean enforces,
            boolean evicts,
            boolean raisesOnAdmission,
            Map<String, TenantMetrics> metrics,
            Map<String, Problem> refusals) {}

    /** Returns whether a seat would come out as it is, given the same terms and no change in its namespace. */
    boolean hasNotAged(Seat seat) {
        return now.isBefore(seat.goodUntil)
                && (!seat.member.isPlanned() || demandOf(seat).equals(seat.demand));
    }

    void observe(Seat seat) {
        if (seat.member.isPlanned() || seat.quota != null) {
            seat.contents = cluster.contents(seat.namespace, terms.counted());
            seat.used = seat.contents.used(seat.quota, terms.counted());
        }
        if (!seat.member.isPlanned()) {
            return;
        }
        seat.problem = cluster.problemOf(seat.namespace).orElse(terms.refusals().get(seat.namespace));
        seat.demand = demandOf(seat);
        Contents contents = seat.contents;
        SlimQuota quota = seat.quota;
        TenantObservation.Builder seen = TenantObservation.builder()
                .used(seat.used)
                .batch(contents.batch)
                .otherQuota(otherQuota(seat.namespace))
                .rolloutRoom(contents.rolloutRoom)
                .surgePod(contents.surgePod)
                .expected(seat.demand.expected())
                .rollingOut(seat.demand.rolloutPod(), contents.surgeInUse)
                // A recommendation is also for namespaces that are yet to be made.
                .frozen(terms.enforces() && (seat.problem != null || (quota != null && quota.scoped())));
        seat.demand.blocked().forEach(pods -> seen.blocked(pods.each(), pods.count()));
        // An update whose pods are no demand, because something else refuses them, keeps no room for them.
        contents.replacing(seat.used)
                .filter(it -> it.fitsIn(seat.demand.total()))
                .ifPresent(seen::replacing);
        if (quota != null && seat.stated().isPresent()) {
            seen.quota(quota.written()).enforced(quota.enforced());
        }
        if (terms.evicts()) {
            RunningPods.describe(seat, cluster.budgets.in(seat.namespace), memory.reprieves(), now, seen);
        }
        Optional.ofNullable(terms.metrics().get(seat.namespace)).ifPresent(seen::metrics);
        seat.observation = seen.build();
    }

    private Demand demandOf(Seat seat) {
        return Demand.of(seat, cluster, memory, terms.enforces(), now);
    }

    private Resources otherQuota(String namespace) {
        return cluster.quotas.in(namespace).stream()
                .filter(it -> it.isACeilingBeside(author))
                .map(it -> Amounts.only(
                        it.ceiling(),
                        terms.counted().stream().filter(it.ceiling()::has).toList()))
                .reduce(Resources.NONE, SlimQuota::tighter);
    }
}
