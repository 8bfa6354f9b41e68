package io.emk.model.replay.internal.placement;

import io.emk.model.policy.placement.PlacementProfile;
import io.emk.model.policy.placement.PlacementSettings;
import io.emk.model.policy.placement.PlacementSnapshot;
import io.emk.model.policy.placement.Placer;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Fills an empty cluster with pods, in order and with no departures, under EMK's policies and kube-scheduler's. */
public final class PlacementReplay {
    private PlacementReplay() {}

    /**
     * Returns the outcomes of {@code emk-pack}, {@code emk-spread}, {@code least-allocated} and {@code most-allocated}.
     *
     * @throws IllegalArgumentException if two nodes or two pods share a name
     */
    public static List<PlacementOutcome> compare(List<ClusterNode> nodes, List<PodRequest> pods) {
        PlacementSnapshot.Builder checked = PlacementSnapshot.builder();
        nodes.forEach(checked::node);
        pods.forEach(checked::pending);
        List<ClusterNode> byName = checked.build().nodes();
        return List.of(
                run("emk-pack", pods, emk(PlacementProfile.PACK, byName)),
                run("emk-spread", pods, emk(PlacementProfile.SPREAD, byName)),
                run("least-allocated", pods, new KubeScheduler(byName, false)::place),
                run("most-allocated", pods, new KubeScheduler(byName, true)::place));
    }

    private static Function<PodRequest, Optional<String>> emk(PlacementProfile profile, List<ClusterNode> nodes) {
        Placer placer = new Placer(PlacementSettings.of(profile));
        nodes.forEach(placer::putNode);
        return pod -> {
            Optional<String> node = placer.choose(pod);
            node.ifPresent(name -> placer.bind(pod, name));
            return node;
        };
    }

    private static PlacementOutcome run(
            String name, List<PodRequest> pods, Function<PodRequest, Optional<String>> policy) {
        List<Integer> refused = new ArrayList<>();
        Set<String> nodesUsed = new HashSet<>();
        Resources allocated = Resources.NONE;
        for (int position = 0; position < pods.size(); position++) {
            Optional<String> node = policy.apply(pods.get(position));
            if (node.isPresent()) {
                nodesUsed.add(node.get());
                allocated = allocated.plus(pods.get(position).requests());
            } else {
                refused.add(position);
            }
        }
        return new PlacementOutcome(name, List.copyOf(refused), nodesUsed.size(), allocated);
    }
}
