package io.emk.topsis;

/** A set of small integers that is filled and emptied in time proportional to its size, without allocating. */
final class DirtySet {
    private final boolean[] present;
    private final int[] members;
    private int size;

    DirtySet(int limit) {
        present = new boolean[limit];
        members = new int[limit];
    }

    void add(int member) {
        if (!present[member]) {
            present[member] = true;
            members[size++] = member;
        }
    }

    int size() {
        return size;
    }

    int removeLast() {
        int member = members[--size];
        present[member] = false;
        return member;
    }

    void clear() {
        while (size > 0) {
            removeLast();
        }
    }
}
