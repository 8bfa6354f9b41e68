package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.PodShape;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.LimitRange;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.node.v1.RuntimeClass;
import java.util.Objects;

/**
 * A pod template, stripped to what decides its requests. They depend on the namespace's LimitRanges too.
 *
 * @param runtimeClass the name of its RuntimeClass, or empty
 */
record Template(PodShape shape, String runtimeClass) {
    static final Template EMPTY = of(new PodSpec());

    static Template of(PodSpec spec) {
        return new Template(PodShape.of(spec), Objects.requireNonNullElse(spec.getRuntimeClassName(), ""));
    }

    /** Returns what a RuntimeClass adds to each of its pods. */
    static Resources overheadOf(RuntimeClass runtime) {
        return Amounts.read(
                runtime.getOverhead() == null ? null : runtime.getOverhead().getPodFixed());
    }

    /** Returns what a LimitRange gives a container that requests nothing. */
    static Resources defaultsOf(LimitRange range) {
        return range.getSpec().getLimits().stream()
                .filter(item -> "Container".equals(item.getType()))
                .map(item -> Amounts.read(item.getDefaultRequest()))
                .reduce(Resources.NONE, Resources::max);
    }
}
