package io.emk.model.policy.quota;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The limits that each tenant's quota of one resource counts against. */
final class Rooms {
    private final TenantTree tree;
    private final List<Room> poolOnly;
    private final Map<Integer, Room> ofGroup = new HashMap<>();
    private final List<Room> all = new ArrayList<>();

    Rooms(Allocation allocation, Demands demands) {
        tree = allocation.snapshot.tree;
        if (!allocation.isFairShare()) {
            poolOnly = List.of();
            return;
        }
        // Innermost first: what a group gives up for its own ceiling may settle the limits above it.
        for (int g = tree.groups.length - 1; g >= 0; g--) {
            int group = tree.groups[g];
            if (demands.max[group] != Demands.NO_CEILING) {
                Room room = new Room(demands.max[group], leavesUnder(group), demands.occupied);
                ofGroup.put(group, room);
                all.add(room);
            }
        }
        poolOnly = List.of(new Room(demands.capacity, tree.leaves, demands.occupied));
        all.addAll(poolOnly);
    }

    private int[] leavesUnder(int group) {
        List<Integer> found = new ArrayList<>(List.of(group));
        for (int next = 0; next < found.size(); next++) {
            for (int child : tree.childrenOf(found.get(next))) {
                found.add(child);
            }
        }
        return found.stream().filter(i -> !tree.isGroup(i)).mapToInt(i -> i).toArray();
    }

    List<Room> all() {
        return all;
    }

    /** Returns the limits above a tenant, innermost first. */
    List<Room> above(int tenant) {
        if (ofGroup.isEmpty()) {
            return poolOnly;
        }
        List<Room> rooms = new ArrayList<>();
        for (int group = tree.parentOf(tenant); group != TenantTree.POOL; group = tree.parentOf(group)) {
            Room room = ofGroup.get(group);
            if (room != null) {
                rooms.add(room);
            }
        }
        rooms.addAll(poolOnly);
        return rooms;
    }
}
