package io.emk.adapters.kubernetes.internal;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Swaps an immutable value for an equal one that was seen lately, so that only one is kept. The pods of a workload repeat most
 * of their facts, and arrive together. Thread-safe.
 */
final class Twins<T> {
    private final AtomicReferenceArray<@Nullable T> recent = new AtomicReferenceArray<>(1021);

    T of(T value) {
        int slot = Math.floorMod(value.hashCode(), recent.length());
        T twin = recent.get(slot);
        if (twin != null && twin.equals(value)) {
            return twin;
        }
        recent.set(slot, value);
        return value;
    }
}
