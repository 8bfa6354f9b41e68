package io.emk.adapters.kubernetes.quota;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantMetrics;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts what is known of a namespace at one moment into the planner's terms. */
record Observer(ClusterView cluster, Authorship author, Stalls stalls, Arrivals arrivals, Instant now) {
    TenantObservation observe(Seat seat, boolean enforcing, @Nullable TenantMetrics metrics) {
        Contents contents = cluster.contents(seat.namespace);
        SlimQuota quota = seat.quota;
        TenantObservation.Builder seen = TenantObservation.builder()
                .used(seat.used)
                .batch(contents.batch)
                .otherQuota(otherQuota(seat.namespace))
                .rolloutRoom(contents.rolloutRoom)
                .surgePod(contents.surgePod)
                // A recommendation is also for namespaces that are yet to be made.
                .frozen(enforcing && (seat.problem != null || (quota != null && quota.scoped())));
        if (quota != null && seat.stated().isPresent()) {
            seen.quota(quota.written()).enforced(quota.enforced());
        }
        addDemand(seat, contents, enforcing, seen);
        return (metrics == null ? seen : seen.metrics(metrics)).build();
    }

    private void addDemand(Seat seat, Contents contents, boolean enforcing, TenantObservation.Builder seen) {
        List<Arrivals.Refusal> refusals = arrivals.refusals(seat.namespace, now, cluster);
        Resources expected = Resources.NONE;
        Resources rolloutPod = contents.rolloutPod;
        for (Shortfall pods : contents.shortfalls) {
            // The webhook has seen the pod as admission leaves it, which a template does not show.
            Resources each = refusals.stream()
                    .filter(it -> it.controller().equals(pods.workload().uid()))
                    .map(Arrivals.Refusal::request)
                    .reduce(pods.each(), Resources::max);
            if (pods.mayBeInBackOff() && fits(seat, each)) {
                seat.sleepers.add(pods);
            }
            if (enforcing && stalls.isStalled(pods, fits(seat, each), now)) {
                rolloutPod = pods.count() == 0 ? Resources.NONE : rolloutPod;
            } else if (pods.count() > 0 && isBlocked(seat, pods, each)) {
                seen.blocked(each, pods.count());
            } else if (pods.count() > 0) {
                expected = expected.plus(each.times(pods.count()));
            }
        }
        refusals.stream()
                .filter(it -> !contents.controllers.contains(it.controller()))
                .forEach(it -> seen.blocked(it.request(), 1));
        seen.expected(expected).rollingOut(rolloutPod, contents.surgeInUse);
    }

    private static boolean isBlocked(Seat seat, Shortfall pods, Resources each) {
        return pods.state() == Shortfall.State.REFUSED
                || (pods.state() == Shortfall.State.DUE && !fits(seat, each.times(pods.count())));
    }

    private static boolean fits(Seat seat, Resources more) {
        return seat.quota != null && seat.quota.admits(seat.used, more);
    }

    private Resources otherQuota(String namespace) {
        return cluster.quotas.in(namespace).stream()
                .filter(it -> !it.scoped()
                        && !it.name().equals(author.quotaName())
                        && !it.name().equals(author.standInName()))
                .map(SlimQuota::ceiling)
                .reduce(Resources.NONE, SlimQuota::tighter);
    }
}
