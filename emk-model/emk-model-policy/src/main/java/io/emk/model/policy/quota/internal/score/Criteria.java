package io.emk.model.policy.quota.internal.score;

import io.emk.model.types.tenant.Tenant;
import io.emk.topsis.FairnessComposite;
import io.emk.topsis.QosComposite;
import io.emk.topsis.Topsis;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * What tenants are scored on.
 *
 * @param names the columns of {@code topsis}: those named here, a host's own, or resources
 * @param own how to read each of a host's own criteria, by name
 */
public record Criteria(
        Topsis topsis,
        List<String> names,
        Map<String, ToDoubleFunction<Tenant>> own,
        QosComposite qos,
        FairnessComposite fairness,
        Factor workload,
        Factor priority,
        Factor performance) {
    public static final String PRIORITY = "priority";
    public static final String LATENCY = "latency";
    public static final String THROUGHPUT = "throughput";
    public static final String AVAILABILITY = "availability";
    public static final String QOS = "qos";
    public static final String FAIRNESS = "fairness";

    /** How live data scales what one tenant declared. */
    @FunctionalInterface
    public interface Factor {
        double of(int row, long blockedMillis);
    }

    /** Returns whether one of the criteria that are named here is in use. */
    boolean has(String name) {
        return names.contains(name) && !own.containsKey(name);
    }

    /** Returns these criteria on the declared values alone. */
    Criteria withoutFactors() {
        Factor none = (row, blockedMillis) -> 1;
        return new Criteria(topsis, names, own, qos, fairness, none, none, none);
    }
}
