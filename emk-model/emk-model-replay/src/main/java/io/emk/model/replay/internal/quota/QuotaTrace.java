package io.emk.model.replay.internal.quota;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The instances that tenants wanted to run, and when. Get one from {@link #builder}.
 *
 * @param instances in order of arrival
 * @param tenants their ids, in order
 * @param seconds from the first recorded time, which is the trace's start, to the last
 */
public record QuotaTrace(List<Instance> instances, List<String> tenants, double seconds) {
    /** Times are seconds from the start of the trace. */
    public record Instance(String tenant, double start, double end, Resources request) {}

    /** Starts an empty trace. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the number of instances. */
    public int size() {
        return instances.size();
    }

    /** Collects instances in any order. Those that start together arrive in the order in which they were added. */
    public static final class Builder {
        private final List<Instance> instances = new ArrayList<>();

        private Builder() {}

        /**
         * Adds an instance.
         *
         * @param start seconds on any clock; negative infinity if it was there before the trace began
         * @param end seconds on that clock; positive infinity if it outlasted the trace
         * @throws IllegalArgumentException if the tenant is blank, or the instance ends before it starts
         */
        public Builder add(String tenant, double start, double end, Resources request) {
            String id = Tenant.builder(tenant).build().id();
            if (!(start <= end) || start == Double.POSITIVE_INFINITY || end == Double.NEGATIVE_INFINITY) {
                throw new IllegalArgumentException(
                        "An instance of '%s' starts at %s and ends at %s. Give an end that is not before the start."
                                .formatted(id, start, end));
            }
            instances.add(new Instance(id, start, end, request));
            return this;
        }

        /**
         * Returns the trace.
         *
         * @throws IllegalArgumentException if it has no instance
         */
        public QuotaTrace build() {
            if (instances.isEmpty()) {
                throw new IllegalArgumentException("The trace has no instance. Give it at least one.");
            }
            double[] times = instances.stream()
                    .flatMapToDouble(each -> DoubleStream.of(each.start(), each.end()))
                    .filter(Double::isFinite)
                    .toArray();
            double origin = Arrays.stream(times).min().orElse(0);
            List<Instance> byArrival = instances.stream()
                    .map(each ->
                            new Instance(each.tenant(), each.start() - origin, each.end() - origin, each.request()))
                    .sorted(Comparator.comparingDouble(Instance::start))
                    .toList();
            List<String> tenants =
                    instances.stream().map(Instance::tenant).distinct().sorted().toList();
            return new QuotaTrace(byArrival, tenants, Arrays.stream(times).max().orElse(0) - origin);
        }
    }
}
