package io.emk.model.policy.quota.internal;

import io.emk.model.policy.internal.Amounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Who groups whom, by row. Nothing here recurses, so any depth works. */
public final class Tree {
    /** The parent of a row that has none. */
    public static final int POOL = -1;

    private static final int[] NO_CHILDREN = {};

    /** Every row, in order. */
    public final int[] all;

    /** The rows that have children, each before its own descendants. */
    public final int[] groups;
    /** The rows that have none, in order. Each stands for one namespace, and so for one quota. */
    public final int[] leaves;

    private final int[] parents;
    // Shifted by one, so that the pool's children come first. A flat pool has only those.
    private final int[][] children;

    /** Takes each row's parent. The parents must form no cycle. */
    Tree(int[] parents) {
        this.parents = parents;
        all = IntStream.range(0, parents.length).toArray();
        if (Arrays.stream(parents).allMatch(parent -> parent == POOL)) {
            leaves = all;
            children = new int[][] {leaves};
            groups = NO_CHILDREN;
            return;
        }
        int[] counts = new int[parents.length + 1];
        for (int parent : parents) {
            counts[parent + 1]++;
        }
        children = new int[counts.length][];
        Arrays.setAll(children, i -> counts[i] == 0 ? NO_CHILDREN : new int[counts[i]]);
        for (int i = parents.length - 1; i >= 0; i--) {
            children[parents[i] + 1][--counts[parents[i] + 1]] = i;
        }
        leaves = Arrays.stream(all).filter(i -> !isGroup(i)).toArray();
        groups = new int[parents.length - leaves.length];
        int found = 0;
        for (int next = -1; next < found; next++) {
            for (int child : childrenOf(next < 0 ? POOL : groups[next])) {
                if (isGroup(child)) {
                    groups[found++] = child;
                }
            }
        }
    }

    boolean isLike(Tree other) {
        return Arrays.equals(parents, other.parents);
    }

    public boolean isFlat() {
        return groups.length == 0;
    }

    public boolean isGroup(int row) {
        return children.length > 1 && children[row + 1].length > 0;
    }

    public int parentOf(int row) {
        return parents[row];
    }

    /** Returns the children of a group or of the {@link #POOL}, in order. */
    public int[] childrenOf(int parent) {
        return children[parent + 1];
    }

    /** Returns whether the row is the group itself or a descendant. Every row is under the {@link #POOL}. */
    public boolean isUnder(int row, int group) {
        int above = group == POOL ? POOL : row;
        while (above != group && above != POOL) {
            above = parents[above];
        }
        return above == group;
    }

    public int[] leavesUnder(int group) {
        if (group == POOL) {
            return leaves;
        }
        List<Integer> found = new ArrayList<>(List.of(group));
        for (int next = 0; next < found.size(); next++) {
            Arrays.stream(childrenOf(found.get(next))).forEach(found::add);
        }
        return found.stream().mapToInt(row -> row).filter(row -> !isGroup(row)).toArray();
    }

    /** Visits each group after its descendants. */
    public void upwards(IntConsumer visit) {
        for (int g = groups.length - 1; g >= 0; g--) {
            visit.accept(groups[g]);
        }
    }

    /** Returns the sum of a column over the children of a group or of the {@link #POOL}. */
    public long sumOfChildren(long[] column, int parent) {
        long sum = 0;
        for (int child : childrenOf(parent)) {
            sum = Amounts.add(sum, column[child]);
        }
        return sum;
    }

    /** Writes into each group's row the sum of its leaves. */
    public void sumUp(long[] column) {
        upwards(group -> column[group] = sumOfChildren(column, group));
    }
}
