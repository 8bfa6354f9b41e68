package io.emk.model.policy.hosts;

import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode.Layout;
import io.emk.model.types.node.Requirement;
import io.emk.model.types.node.Taint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Pods that need a node, to be packed largest first. */
final class Demand {
    /** All that decides where a pod fits. Replicas share it, so one that does not fit a bin speaks for them all. */
    private record Shape(
            Resources footprint,
            List<Requirement> selector,
            List<List<Requirement>> affinity,
            List<Taint> tolerated,
            Object kind) {}

    /** Pods of one shape, and the size of each: its shares of the whole demand, added up over the resources. */
    private record Group(List<WorkloadPod> pods, double size) {}

    /** A bin that may take more of a group once other pods are placed. */
    private record Opening(Bin bin, Group group) {}

    private final List<Group> groups = new ArrayList<>();
    private final List<Opening> openings = new ArrayList<>();

    /** Takes every taint that a bin may have. */
    Demand(List<WorkloadPod> pods, Set<Taint> taints, Layout layout) {
        Map<Shape, List<WorkloadPod>> byShape = new LinkedHashMap<>();
        Resources total = Resources.NONE;
        for (WorkloadPod pod : pods) {
            Shape shape = new Shape(
                    pod.request.footprint(),
                    pod.request.nodeSelector(),
                    pod.request.affinityTerms(),
                    taints.stream().filter(pod.request::tolerates).toList(),
                    layout.kindOf(pod.request));
            byShape.computeIfAbsent(shape, first -> new ArrayList<>()).add(pod);
            total = total.plus(shape.footprint());
        }
        for (Map.Entry<Shape, List<WorkloadPod>> group : byShape.entrySet()) {
            Resources footprint = group.getKey().footprint();
            double size = 0;
            for (String resource : footprint.names()) {
                size += (double) footprint.get(resource) / Math.max(1, total.get(resource));
            }
            groups.add(new Group(group.getValue(), size));
        }
        groups.sort(Comparator.comparingDouble(Group::size).reversed());
    }

    boolean isEmpty() {
        return groups.isEmpty();
    }

    /** The pods that are left, in groups whose members fit the same nodes. */
    List<List<WorkloadPod>> groups() {
        return groups.stream().map(Group::pods).toList();
    }

    /** Fills a bin and returns the total size of the pods that went in. They stay in the demand. */
    double tryOn(Bin bin) {
        double packed = 0;
        for (Group group : groups) {
            packed += group.size() * fill(bin, group);
        }
        return packed;
    }

    /** Fills some bins. The pods that go in leave the demand, as do those that they let into an earlier bin. */
    void packOnto(List<Bin> bins) {
        for (Bin bin : bins) {
            for (Group group : groups) {
                take(bin, group);
                if (!group.pods().isEmpty() && bin.mayHaveRoomLater(group.pods().get(0))) {
                    openings.add(new Opening(bin, group));
                }
            }
            groups.removeIf(group -> group.pods().isEmpty());
        }
        boolean tookAny = true;
        while (tookAny) {
            tookAny = false;
            for (Opening opening : openings) {
                tookAny |= take(opening.bin(), opening.group());
            }
        }
        groups.removeIf(group -> group.pods().isEmpty());
    }

    private static boolean take(Bin bin, Group group) {
        int count = fill(bin, group);
        group.pods().subList(0, count).clear();
        return count > 0;
    }

    private static int fill(Bin bin, Group group) {
        int count = 0;
        while (count < group.pods().size() && bin.hasRoomFor(group.pods().get(count))) {
            bin.add(group.pods().get(count++));
        }
        return count;
    }
}
