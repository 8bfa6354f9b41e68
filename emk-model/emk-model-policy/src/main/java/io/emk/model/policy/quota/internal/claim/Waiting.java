package io.emk.model.policy.quota.internal.claim;

import io.emk.model.policy.quota.internal.Pool;
import io.emk.model.policy.quota.internal.Tree;
import io.emk.model.policy.quota.internal.score.Usage;
import io.emk.model.types.tenant.TenantObservation.BlockedPods;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Who waits for which pods. A group waits for the pods of its descendants. Every list has the longest wait first. */
public final class Waiting {
    /** One claimant's pods; {@code member} is its place among its siblings. */
    public record Entry(int member, List<BlockedPods> pods) {}

    private final List<Integer> leaves;
    private final Map<Integer, List<Entry>> byParent = new HashMap<>();

    private Waiting(List<Integer> leaves) {
        this.leaves = leaves;
    }

    static Waiting of(Pool pool, Usage usage) {
        Comparator<Integer> longestFirst = Comparator.comparingLong(row -> usage.blockedSince()[row]);
        Waiting waiting =
                new Waiting(pool.waitingLeaves().boxed().sorted(longestFirst).toList());
        IntConsumer list = parent -> {
            int[] children = pool.tree.childrenOf(parent);
            Stream<Integer> waitingChildren = pool.tree.isFlat()
                    ? waiting.leaves.stream()
                    : Arrays.stream(children).filter(usage::isWaiting).boxed().sorted(longestFirst);
            waiting.byParent.put(
                    parent,
                    waitingChildren
                            .map(child -> new Entry(Arrays.binarySearch(children, child), waiting.podsOf(pool, child)))
                            .toList());
        };
        pool.tree.upwards(list);
        list.accept(Tree.POOL);
        return waiting;
    }

    private List<BlockedPods> podsOf(Pool pool, int row) {
        return pool.tree.isGroup(row)
                ? under(row).stream().flatMap(child -> child.pods().stream()).toList()
                : pool.waitingPods(row);
    }

    public List<Integer> leaves() {
        return leaves;
    }

    /** Returns the children of a group, or of the pool, that wait. */
    public List<Entry> under(int parent) {
        return byParent.getOrDefault(parent, List.of());
    }
}
