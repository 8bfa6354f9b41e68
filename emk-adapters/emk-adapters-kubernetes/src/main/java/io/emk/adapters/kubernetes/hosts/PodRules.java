package io.emk.adapters.kubernetes.hosts;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.Selectors;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodAffinityTerm;
import io.fabric8.kubernetes.api.model.Volume;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Which pods keep an idle node, by the Cluster Autoscaler's rules, and which cannot share a node. */
final class PodRules {
    private static final String SAFE_TO_EVICT = "cluster-autoscaler.kubernetes.io/safe-to-evict";

    private PodRules() {}

    static boolean isSafeToEvict(Pod pod) {
        return "true".equals(pod.getMetadata().getAnnotations().get(SAFE_TO_EVICT));
    }

    static @Nullable String whyPinned(Pod pod) {
        if (isSafeToEvict(pod)) {
            return null;
        }
        if ("false".equals(pod.getMetadata().getAnnotations().get(SAFE_TO_EVICT))) {
            return "is annotated as not safe to evict";
        }
        if (pod.getMetadata().getOwnerReferences().stream()
                .noneMatch(owner -> Boolean.TRUE.equals(owner.getController()))) {
            return "has no controller";
        }
        return pod.getSpec().getVolumes().stream().anyMatch(PodRules::isLocal) ? "has local storage" : null;
    }

    static @Nullable String whyPinned(HostPod pod, boolean hasBudget) {
        boolean isUnguardedSystemPod =
                pod.request().namespace().equals("kube-system") && !hasBudget && !pod.safeToEvict();
        return pod.pinned() == null && isUnguardedSystemPod
                ? "is in kube-system and has no disruption budget"
                : pod.pinned();
    }

    private static boolean isLocal(Volume volume) {
        return volume.getHostPath() != null
                || (volume.getEmptyDir() != null
                        && !"Memory".equals(volume.getEmptyDir().getMedium()));
    }

    /** Restates host ports, and the anti-affinity that means "one replica to a node", in a form that can be packed. */
    static List<Map.Entry<String, String>> claims(Pod pod) {
        List<Map.Entry<String, String>> claims = new ArrayList<>();
        pod.getSpec().getContainers().stream()
                .flatMap(container -> container.getPorts().stream())
                .filter(port -> requireNonNullElse(port.getHostPort(), 0) > 0)
                .forEach(port -> claims.add(Map.entry("host ports", port.getHostPort() + "/" + port.getProtocol())));
        Affinity affinity = pod.getSpec().getAffinity();
        if (affinity == null || affinity.getPodAntiAffinity() == null) {
            return List.copyOf(claims);
        }
        List<PodAffinityTerm> terms = affinity.getPodAntiAffinity().getRequiredDuringSchedulingIgnoredDuringExecution();
        if (terms.stream().allMatch(term -> repelsItsOwnReplicas(pod, term))) {
            for (PodAffinityTerm term : terms) {
                LabelSelector selector = term.getLabelSelector();
                claims.add(Map.entry(
                        "required pod anti-affinity",
                        pod.getMetadata().getNamespace()
                                + new TreeMap<>(selector.getMatchLabels())
                                + selector.getMatchExpressions()));
            }
        }
        return List.copyOf(claims);
    }

    private static boolean repelsItsOwnReplicas(Pod pod, PodAffinityTerm term) {
        return "kubernetes.io/hostname".equals(term.getTopologyKey())
                && term.getNamespaces().isEmpty()
                && term.getNamespaceSelector() == null
                && Selectors.matches(term.getLabelSelector(), pod.getMetadata().getLabels());
    }
}
