package io.emk.model.policy.quota.internal.settle;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The writes that a plan has chosen, within its budget. A leaf has at most one decrease and one increase. */
final class Budget {
    final BitSet lowered = new BitSet();
    /** The donors that each increase waits for, in the order in which the increases were chosen. */
    final Map<Integer, Set<Integer>> raised = new LinkedHashMap<>();

    private int left;
    int deferred;

    Budget(int writes) {
        left = writes;
    }

    boolean isSpent() {
        return left == 0;
    }

    /** Books a decrease, and returns whether the budget allows it. */
    boolean lower(int leaf) {
        if (!lowered.get(leaf) && left > 0) {
            left--;
            lowered.set(leaf);
        }
        return lowered.get(leaf);
    }

    /** Books an increase, which the budget must allow, and returns the set for its donors. */
    Set<Integer> raise(int leaf) {
        left -= raised.containsKey(leaf) ? 0 : 1;
        return raised.computeIfAbsent(leaf, unused -> new LinkedHashSet<>());
    }
}
