package io.emk.adapters.kubernetes.quota;

import io.emk.model.types.Resources;
import java.util.HashMap;
import java.util.Map;

/** What each namespace of a pool can hold at most. An increase is written only if it is granted here. */
final class Ledger {
    private final Resources capacity;
    private final Map<String, Resources> held = new HashMap<>();
    private Resources total = Resources.NONE;

    Ledger(Resources capacity) {
        this.capacity = capacity;
    }

    /** Records that a namespace can hold at least this much. */
    void hold(String namespace, Resources amounts) {
        total = total.plus(beyondHeld(namespace, amounts));
        held.merge(namespace, amounts, Resources::max);
    }

    /** Records a quota unless it takes the total of some resource above the capacity, or further above. */
    boolean grant(String namespace, Resources quota) {
        Resources more = beyondHeld(namespace, quota);
        Resources free = capacity.minus(total);
        boolean fits = capacity.names().stream().allMatch(it -> more.get(it) <= free.get(it));
        if (fits) {
            hold(namespace, quota);
        }
        return fits;
    }

    private Resources beyondHeld(String namespace, Resources amounts) {
        return amounts.minus(held.getOrDefault(namespace, Resources.NONE));
    }
}
