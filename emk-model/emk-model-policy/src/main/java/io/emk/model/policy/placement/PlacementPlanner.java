package io.emk.model.policy.placement;

import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.ClusterNode.Layout;
import io.emk.model.types.node.ClusterNode.Rejection;
import io.emk.model.types.node.PodRequest;
import io.emk.model.types.node.Taint;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** Places a batch of pods in order, so that each choice sees the ones before. Pure and thread-safe. */
public final class PlacementPlanner {
    private static final int NAMES_IN_A_WARNING = 3;

    private final PlacementSettings settings;

    /** Creates a planner. */
    public PlacementPlanner(PlacementSettings settings) {
        this.settings = settings;
    }

    /** Returns a placement for each pending pod. One that fits nowhere holds up no other, and is tried again if it waits for others. */
    public PlacementPlan plan(PlacementSnapshot snapshot) {
        Placer placer = new Placer(settings);
        snapshot.nodes().forEach(placer::putNode);
        snapshot.fences.forEach(placer::putFences);
        snapshot.running.forEach(running -> placer.bind(running.pod(), running.node()));
        Layout layout = snapshot.layouts.get();
        Map<String, Placement> placements = new LinkedHashMap<>();
        List<PodRequest> waiting = snapshot.pending();
        boolean placedAny = true;
        while (placedAny) {
            placedAny = false;
            List<PodRequest> again = new ArrayList<>();
            for (PodRequest pod : waiting) {
                Map<String, List<Rejection>> barred = barred(layout, pod, snapshot.nodes());
                Placement placement = placer.explain(pod, barred);
                placements.put(pod.id(), placement);
                if (placement instanceof Placement.Chosen chosen) {
                    placer.bind(pod, chosen.node());
                    layout.place(pod, placer.node(chosen.node()).orElseThrow());
                    placedAny = true;
                } else if (barred.values().stream().anyMatch(Rejection::awaitOtherPods)) {
                    again.add(pod);
                }
            }
            waiting = again;
        }
        return new PlacementPlan(List.copyOf(placements.values()), warnings(snapshot, placer));
    }

    private static Map<String, List<Rejection>> barred(Layout layout, PodRequest pod, List<ClusterNode> nodes) {
        Map<String, List<Rejection>> barred = new HashMap<>();
        for (ClusterNode node : nodes) {
            List<Rejection> rejections = layout.against(pod, node);
            if (!rejections.isEmpty()) {
                barred.put(node.name(), rejections);
            }
        }
        return barred;
    }

    private List<String> warnings(PlacementSnapshot snapshot, Placer placer) {
        Map<String, Collection<String>> subjectsByWarning = new TreeMap<>();
        for (PlacementSnapshot.Running running : snapshot.running) {
            if (placer.node(running.node()).isEmpty()) {
                note(subjectsByWarning, "Pods run on nodes that are not in the input", running.node());
            }
        }
        for (PodRequest pod : snapshot.pending()) {
            pod.uncheckedConstraints()
                    .forEach(it -> note(subjectsByWarning, "Only kube-scheduler checks " + it, pod.id()));
            pod.preferences().forEach(it -> note(subjectsByWarning, "Only kube-scheduler weighs " + it, pod.id()));
        }
        PodRequest first =
                snapshot.pending().isEmpty() ? null : snapshot.pending().get(0);
        for (ClusterNode node : snapshot.nodes()) {
            if (node.taints().stream().anyMatch(taint -> taint.effect() == Taint.Effect.PREFER_NO_SCHEDULE)) {
                note(subjectsByWarning, "Only kube-scheduler weighs PreferNoSchedule taints", node.name());
            }
            for (NodeCriterion further : settings.furtherCriteria) {
                if (first != null && !Double.isFinite(further.valueOf(node, Resources.NONE, first))) {
                    String name = further.criterion().name();
                    note(subjectsByWarning, "Nodes with no '%s' count as the worst on it".formatted(name), node.name());
                }
            }
        }
        return subjectsByWarning.entrySet().stream()
                .map(warning -> warning.getKey() + ": " + some(warning.getValue()) + ".")
                .toList();
    }

    private static void note(Map<String, Collection<String>> subjectsByWarning, String warning, String subject) {
        subjectsByWarning.computeIfAbsent(warning, it -> new TreeSet<>()).add(subject);
    }

    private static String some(Collection<String> names) {
        String first =
                String.join(", ", names.stream().limit(NAMES_IN_A_WARNING).toList());
        int more = names.size() - NAMES_IN_A_WARNING;
        return more > 0 ? first + " and " + more + " more" : first;
    }
}
