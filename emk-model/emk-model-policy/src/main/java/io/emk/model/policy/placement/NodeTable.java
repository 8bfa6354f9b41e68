package io.emk.model.policy.placement;

import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The nodes in order of name, with what each has free. A change to a node's pods or labels rewrites one row. A change
 * to the set of nodes or to their sizes moves the scales, and takes a new table.
 */
final class NodeTable {
    // A lead this small comes from rounding, and counts as a tie.
    private static final double ROUNDING = 1e-14;

    private final List<ClusterNode> nodes;
    private final List<Residents> residents;
    private final Map<String, Integer> rows = new HashMap<>();
    // Sorted, so that sums over devices come out the same on every run.
    private final Map<String, FreeAmounts> free = new TreeMap<>();
    private final FreeAmounts nowhere;

    NodeTable(List<ClusterNode> inOrderOfName, Function<String, Residents> residentsOf) {
        nodes = new ArrayList<>(inOrderOfName);
        residents = nodes.stream().map(node -> residentsOf.apply(node.name())).toList();
        nowhere = new FreeAmounts("", nodes);
        free.put(PodRequest.PODS, new FreeAmounts(PodRequest.PODS, nodes));
        for (ClusterNode node : nodes) {
            rows.put(node.name(), rows.size());
            node.allocatable().names().forEach(name -> free.computeIfAbsent(name, it -> new FreeAmounts(it, nodes)));
        }
        for (int row = 0; row < nodes.size(); row++) {
            update(row, nodes.get(row));
        }
    }

    int size() {
        return nodes.size();
    }

    /** Returns -1 for a node that is not in the table. */
    int rowOf(String name) {
        return rows.getOrDefault(name, -1);
    }

    ClusterNode node(int row) {
        return nodes.get(row);
    }

    Residents residents(int row) {
        return residents.get(row);
    }

    FreeAmounts free(String resource) {
        return free.getOrDefault(resource, nowhere);
    }

    /** Returns the devices that some node has any of. Nodes often list those of an absent plug-in with zero. */
    List<FreeAmounts> devices() {
        return free.values().stream()
                .filter(amounts -> amounts.isDevice()
                        && nodes.stream().anyMatch(node -> node.allocatable().get(amounts.resource) > 0))
                .toList();
    }

    void update(int row, ClusterNode node) {
        nodes.set(row, node);
        for (FreeAmounts amounts : free.values()) {
            amounts.update(row, node, residents.get(row).used());
        }
    }

    Filter filterFor(PodRequest pod) {
        return new Filter(pod);
    }

    /** {@link ClusterNode#fits} for one pod, with the resources looked up once. */
    final class Filter {
        private final PodRequest pod;
        private final long[] needed;
        private final FreeAmounts[] available;
        // Whether the room for some resource depends on more than its free amount.
        private final boolean usesDeviceClass;

        private Filter(PodRequest pod) {
            this.pod = pod;
            Resources footprint = pod.footprint();
            List<String> resources = footprint.names().stream()
                    .filter(name -> !pod.mayComeFromDeviceClass(name))
                    .toList();
            usesDeviceClass = resources.size() < footprint.size();
            needed = new long[resources.size()];
            available = new FreeAmounts[resources.size()];
            Arrays.setAll(needed, i -> footprint.get(resources.get(i)));
            Arrays.setAll(available, i -> free(resources.get(i)));
        }

        /** Returns the row with the best score that passes, the first of equals, or -1. It spoils the scores. */
        int best(double[] scores) {
            // Sinks the rows that lack room below -1 with no branch. Under a packing profile they would score highest.
            for (int i = 0; i < needed.length; i++) {
                double[] free = available[i].values;
                double amount = (double) needed[i];
                for (int row = 0; row < scores.length; row++) {
                    scores[row] += 2 * Math.min(0, free[row] - amount);
                }
            }
            int best = -1;
            double toBeat = -1;
            for (int row = 0; row < scores.length; row++) {
                // The exact test is dear, so only a node that would take the lead gets it.
                if (scores[row] > toBeat && passes(row)) {
                    best = row;
                    toBeat = scores[row] + ROUNDING;
                }
            }
            return best;
        }

        boolean passes(int row) {
            for (int i = 0; i < needed.length; i++) {
                if (available[i].exact[row] < needed[i]) {
                    return false;
                }
            }
            return usesDeviceClass
                    ? nodes.get(row).fits(pod, residents.get(row).used())
                    : nodes.get(row).admits(pod);
        }
    }
}
