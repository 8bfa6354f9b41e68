package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.Pods;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.LimitRange;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.node.v1.RuntimeClass;

/** A pod template, stripped to what decides its requests. They depend on the namespace's LimitRanges too. */
record Template(PodSpec spec) {
    static final Template EMPTY = new Template(new PodSpec());

    static Template of(PodSpec whole) {
        PodSpec spec = new PodSpec();
        spec.setContainers(whole.getContainers().stream().map(Template::strip).toList());
        spec.setInitContainers(
                whole.getInitContainers().stream().map(Template::strip).toList());
        spec.setResources(whole.getResources());
        spec.setOverhead(whole.getOverhead());
        spec.setRuntimeClassName(whole.getRuntimeClassName());
        return new Template(spec);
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

    Resources request(Resources defaults) {
        return Pods.request(spec, defaults);
    }

    private static Container strip(Container whole) {
        Container container = new Container();
        container.setResources(whole.getResources());
        container.setRestartPolicy(whole.getRestartPolicy());
        return container;
    }
}
