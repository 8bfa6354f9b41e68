package io.emk.model.policy.hosts;

import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Pods that need a node, to be packed largest first. */
final class Demand {
    // Replicas ask for the same, so one failed comparison of amounts rules a whole group out of a bin.
    private final List<List<WorkloadPod>> groups;
    private final Resources total;

    Demand(List<WorkloadPod> pods) {
        Map<Resources, List<WorkloadPod>> byRequests = new LinkedHashMap<>();
        Resources sum = Resources.NONE;
        for (WorkloadPod pod : pods) {
            byRequests
                    .computeIfAbsent(pod.request.footprint(), footprint -> new ArrayList<>())
                    .add(pod);
            sum = sum.plus(pod.request.footprint());
        }
        Resources whole = sum;
        total = sum;
        groups = new ArrayList<>(byRequests.values());
        groups.sort(Comparator.comparingDouble(group -> -size(group.get(0), whole)));
    }

    /** A pod's shares of the whole demand, added up over the resources. */
    double size(WorkloadPod pod) {
        return size(pod, total);
    }

    private static double size(WorkloadPod pod, Resources whole) {
        Resources footprint = pod.request.footprint();
        double size = 0;
        for (String resource : footprint.names()) {
            size += (double) footprint.get(resource) / Math.max(1, whole.get(resource));
        }
        return size;
    }

    boolean isEmpty() {
        return groups.isEmpty();
    }

    List<WorkloadPod> pods() {
        return groups.stream().flatMap(List::stream).toList();
    }

    /** Fills a bin and returns the pods that went in. They stay in the demand. */
    List<WorkloadPod> tryOn(Bin bin) {
        List<WorkloadPod> taken = new ArrayList<>();
        for (List<WorkloadPod> group : groups) {
            for (WorkloadPod pod : group) {
                if (bin.hasRoomFor(pod)) {
                    bin.add(pod);
                    taken.add(pod);
                } else if (bin.lacksAmountsFor(pod)) {
                    break;
                }
            }
        }
        return taken;
    }

    /** Fills a bin and returns the pods that went in, which leave the demand. */
    List<WorkloadPod> packOnto(Bin bin) {
        List<WorkloadPod> taken = tryOn(bin);
        if (!taken.isEmpty()) {
            Set<WorkloadPod> gone = Collections.newSetFromMap(new IdentityHashMap<>());
            gone.addAll(taken);
            groups.forEach(group -> group.removeIf(gone::contains));
            groups.removeIf(List::isEmpty);
        }
        return taken;
    }
}
