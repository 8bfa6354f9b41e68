package io.emk.adapters.kubernetes.internal.scheduling;

import io.emk.adapters.kubernetes.internal.Constraints;
import io.emk.adapters.kubernetes.internal.SlimPod;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Foresees the DaemonSets' pods that a new node will get, since they take host ports and other pods may have affinity to them. */
final class ExpectedDaemons {
    /** One pod of a DaemonSet, and what any of them asks of a node. */
    private record Sample(PaperPod pod, PodRequest request) {}

    private final List<Sample> samples = new ArrayList<>();
    private final boolean knowsItsKind;

    /** Finds the DaemonSets that run wherever they may among the ready nodes like a new one, or if there is none, among all. */
    ExpectedDaemons(ClusterObjects objects, Stream<PaperPod> all) {
        List<ClusterNode> ready =
                objects.nodes().stream().filter(ClusterNode::ready).toList();
        List<ClusterNode> alike = ready.stream()
                .filter(node -> objects.likeANewNode().contains(node.name()))
                .toList();
        knowsItsKind = !alike.isEmpty();
        Map<SlimPod.Owner, List<PaperPod>> byDaemonSet = all.filter(
                        pod -> pod.slim.owner().kind().equals("DaemonSet"))
                .collect(Collectors.groupingBy(pod -> pod.slim.owner()));
        for (List<PaperPod> pods : byDaemonSet.values()) {
            PaperPod pod = pods.get(0);
            // Its controller has replaced its node affinity by the name of its node.
            Constraints own = pod.rules.constraints();
            PodRequest request = new Constraints(own.nodeSelector(), own.tolerations(), List.of(), List.of())
                    .addTo(pod.slim.toRequest(pod.namespace))
                    .build();
            Set<String> runsOn = pods.stream().map(it -> it.slim.node()).collect(Collectors.toSet());
            List<ClusterNode> admitting = (knowsItsKind ? alike : ready)
                    .stream().filter(node -> node.admits(request)).toList();
            if (!admitting.isEmpty() && admitting.stream().allMatch(node -> runsOn.contains(node.name()))) {
                samples.add(new Sample(pod, request));
            }
        }
    }

    /** A new node is known by only some of its labels, so where nodes like it can be seen, they are the better guide. */
    Stream<PaperPod> on(ClusterNode node) {
        return samples.stream()
                .filter(it -> knowsItsKind || node.admits(it.request()))
                .map(Sample::pod);
    }
}
