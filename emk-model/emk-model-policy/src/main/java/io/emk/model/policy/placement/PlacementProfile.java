package io.emk.model.policy.placement;

import java.util.LinkedHashMap;
import java.util.Map;

/** A set of weights, and whether free resources attract or repel. */
public enum PlacementProfile {
    /** Prefers nodes with much free, and weighs the other criteria too. */
    SPREAD(3, 3, 1, 1, 1, 1, 1, 1, 1, 1, 3),
    /**
     * Prefers the node with the least free that fits, which keeps large nodes whole. The criteria about neighbours only
     * break near ties, since each of them favours an empty node.
     */
    PACK(10, 10, 2, 0.1, 0.1, 0.1, 0.1, 0.1, 1, 0.1, 10),
    /** Keeps tenants apart. Among equally private nodes it packs, which leaves empty nodes to other tenants. */
    ISOLATE(1, 1, 0.25, 2, 2, 2, 8, 2, 1, 0.25, 1);

    @SuppressWarnings("ImmutableEnumChecker") // Never written or handed out.
    private final double[] weights;

    PlacementProfile(double... inOrderOfBuiltIns) {
        weights = inOrderOfBuiltIns;
    }

    /** Returns a new map from criterion to weight. */
    public Map<String, Double> weights() {
        Map<String, Double> byName = new LinkedHashMap<>();
        for (BuiltIn criterion : BuiltIn.values()) {
            byName.put(criterion.label(), weights[byName.size()]);
        }
        return byName;
    }

    boolean packs() {
        return this != SPREAD;
    }
}
