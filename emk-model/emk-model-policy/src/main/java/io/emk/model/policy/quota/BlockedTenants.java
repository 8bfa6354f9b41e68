package io.emk.model.policy.quota;

import io.emk.model.types.tenant.BlockedPods;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Who has blocked pods, and since when. A group has the pods of its descendants, the longest waiting first. */
final class BlockedTenants {
    /** One claimant's blocked pods; {@code member} is its place among its siblings. */
    record Waiting(int member, long since, List<BlockedPods> pods) {}

    private static final Comparator<Waiting> LONGEST_FIRST =
            Comparator.comparingLong(Waiting::since).thenComparingInt(Waiting::member);

    private final boolean[] blocked;
    private final Map<Integer, List<Waiting>> byParent = new HashMap<>();

    BlockedTenants(QuotaSnapshot snapshot, QuotaState state) {
        TenantTree tree = snapshot.tree;
        blocked = new boolean[snapshot.size()];
        for (int g = tree.groups.length - 1; g >= -1; g--) {
            int parent = g < 0 ? TenantTree.POOL : tree.groups[g];
            int[] children = tree.childrenOf(parent);
            List<Waiting> waiting = new ArrayList<>();
            for (int member = 0; member < children.length; member++) {
                int child = children[member];
                if (state.blockedSince[child] != QuotaState.NOT_BLOCKED) {
                    blocked[child] = true;
                    waiting.add(new Waiting(member, state.blockedSince[child], snapshot.observations[child].blocked()));
                } else if (tree.isGroup(child) && !under(child).isEmpty()) {
                    blocked[child] = true;
                    waiting.add(merged(member, under(child)));
                }
            }
            waiting.sort(LONGEST_FIRST);
            byParent.put(parent, waiting);
        }
    }

    private static Waiting merged(int member, List<Waiting> children) {
        List<BlockedPods> pods = new ArrayList<>();
        children.forEach(child -> pods.addAll(child.pods()));
        return new Waiting(member, children.get(0).since(), pods);
    }

    boolean has(int tenant) {
        return blocked[tenant];
    }

    /** Returns the children of a group, or of the pool, that have blocked pods, the longest waiting first. */
    List<Waiting> under(int parent) {
        return byParent.getOrDefault(parent, List.of());
    }
}
