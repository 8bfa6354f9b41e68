package io.emk.model.policy.quota;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Qos;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantMetrics;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Duration;
import java.util.Optional;

/**
 * How live data scales what one tenant declared, before it is scored (the dissertation's algorithm 3.3). A factor
 * applies to the declared values in each cycle, so it never compounds.
 */
@FunctionalInterface
public interface DynamicFactor {
    /** Leaves the declared values as they are. */
    DynamicFactor NONE = live -> 1;

    /** Returns the factor: finite and above zero, and 1 for no change. Must be a pure function. */
    double of(Live live);

    /** What a factor may look at. Valid only during the call. */
    interface Live {
        /** Returns what the tenant declared. */
        Tenant tenant();

        /** Returns what is seen of it. */
        TenantObservation observation();

        /** Returns its metrics, unless they are missing or stale. */
        Optional<TenantMetrics> freshMetrics();

        /** Returns how long it has had blocked pods with no growth in its use; zero if it has none. */
        Duration blockedFor();
    }

    /**
     * Returns the default for the request columns: live demand or measured consumption over the request, in the
     * resource where that is largest, up to 2. It falls below 1, to 0.5, only on the evidence of fresh metrics.
     */
    static DynamicFactor workload() {
        return live -> {
            Resources consumption =
                    live.freshMetrics().map(TenantMetrics::consumption).orElse(Resources.NONE);
            Resources requests = live.tenant().requests();
            double factor = consumption.isEmpty() ? 1 : 0.5;
            for (String resource : requests.names()) {
                long load = Math.max(live.observation().liveDemand().get(resource), consumption.get(resource));
                if (requests.get(resource) > 0) {
                    factor = Math.max(factor, (double) load / requests.get(resource));
                }
            }
            return Math.min(factor, 2);
        };
    }

    /**
     * Returns the default for priority: 1, and 1 more for each period spent blocked, up to 4.
     *
     * @throws IllegalArgumentException unless the period is a millisecond or more
     */
    static DynamicFactor aging(Duration period) {
        double millis = QuotaSettings.positive("agingPeriod", period).toMillis();
        return live -> {
            Duration blocked = live.blockedFor();
            return blocked.isZero() ? 1 : Math.min(4, 1 + blocked.toMillis() / millis);
        };
    }

    /** Returns the default for the QoS targets: by how many times the tenant misses its worst one, from 1 to 2. */
    static DynamicFactor performance() {
        return live -> {
            Optional<TenantMetrics> metrics = live.freshMetrics();
            if (metrics.isEmpty()) {
                return 1;
            }
            Qos seen = metrics.get().qos();
            Qos target = live.tenant().qos();
            double[] misses = {
                seen.latency().orElse(Double.NaN) / target.latency().orElse(Double.NaN),
                target.throughput().orElse(Double.NaN) / seen.throughput().orElse(Double.NaN),
                (100 - seen.availability().orElse(Double.NaN))
                        / (100 - target.availability().orElse(Double.NaN))
            };
            double factor = 1;
            for (double miss : misses) {
                if (!Double.isNaN(miss)) {
                    factor = Math.max(factor, miss);
                }
            }
            return Math.min(factor, 2);
        };
    }
}
