package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.types.Resources;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works out what the next pod of a workload in one namespace would count against a quota.
 *
 * @param resources those that matter. A tenant's pods can name any number of others, which must cost nothing
 * @param defaults what the namespace's LimitRanges give a container that requests nothing
 * @param overheadOf gives the overhead of a RuntimeClass, by name
 */
record Sizing(List<String> resources, Resources defaults, Function<String, Resources> overheadOf) {
    /** Keeps only the resources that matter. */
    Resources counted(Resources amounts) {
        List<String> named = amounts.names();
        return resources.containsAll(named)
                ? amounts
                : Amounts.only(
                        amounts, named.stream().filter(resources::contains).toList());
    }

    /** Admission may add to a template, as with a sidecar. A sibling, which is a pod made from the same one, shows that. */
    Resources podOf(Workload workload, @Nullable SlimPod sibling) {
        Template template = workload.template();
        Resources pod = template.shape().request(defaults);
        if (!template.runtimeClass().isEmpty() && template.shape().overhead().isEmpty()) {
            pod = pod.plus(overheadOf.apply(template.runtimeClass()));
        }
        pod = sibling == null ? pod : pod.max(sibling.request());
        pod = pod.plus(Workload.ONE_POD);
        return counted(workload.details() instanceof Workload.OfReplicaSet set ? pod.max(set.refusedRequest()) : pod);
    }
}
