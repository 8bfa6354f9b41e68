package io.emk.model.types.tenant;

import io.emk.model.types.Resources;

/**
 * Like pods that a workload wants and its quota refuses.
 *
 * @param each what one of them requests
 * @param count how many, at least one
 */
public record BlockedPods(Resources each, int count) {
    /** Refuses a count below one with {@link IllegalArgumentException}. */
    public BlockedPods {
        if (count < 1) {
            throw new IllegalArgumentException("The count of blocked pods is %d. Use one or more.".formatted(count));
        }
    }

    /** Returns what they request together. */
    public Resources total() {
        return each.times(count);
    }
}
