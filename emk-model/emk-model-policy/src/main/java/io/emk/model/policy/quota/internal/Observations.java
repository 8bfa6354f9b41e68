package io.emk.model.policy.quota.internal;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantMetrics;
import io.emk.model.types.tenant.TenantObservation;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Adds up what is seen of a tenant's several namespaces. */
final class Observations {
    private Observations() {}

    /** Returns the namespaces' use, quotas and demand together, with the latest of their metrics. */
    static TenantObservation sum(Collection<TenantObservation> parts) {
        Function<Function<TenantObservation, Resources>, Resources> total =
                field -> parts.stream().map(field).reduce(Resources.NONE, Resources::plus);
        TenantObservation.Builder sum = TenantObservation.builder()
                .used(total.apply(TenantObservation::used))
                .expected(total.apply(TenantObservation::expected))
                .rolloutRoom(total.apply(TenantObservation::rolloutRoom));
        parts.stream()
                .flatMap(part -> part.quota().stream())
                .reduce(Resources::plus)
                .ifPresent(sum::quota);
        parts.stream()
                .flatMap(part -> part.enforced().stream())
                .reduce(Resources::plus)
                .ifPresent(sum::enforced);
        parts.forEach(part -> part.blocked().forEach(pods -> sum.blocked(pods.each(), pods.count())));
        List<TenantMetrics> metrics =
                parts.stream().flatMap(part -> part.metrics().stream()).toList();
        metrics.stream()
                .max(Comparator.comparing(TenantMetrics::measuredAt))
                .ifPresent(latest -> sum.metrics(new TenantMetrics(
                        latest.measuredAt(),
                        metrics.stream().map(TenantMetrics::consumption).reduce(Resources.NONE, Resources::plus),
                        latest.qos())));
        return sum.build();
    }
}
