package io.emk.adapters.kubernetes.spot;

import io.emk.adapters.spec.internal.ScalerSetup;
import io.emk.model.policy.spot.SpotSettings;
import io.emk.model.policy.spot.SpotSnapshot;
import io.emk.model.policy.spot.SpotState;
import java.util.List;

/** A {@code SpotScaler} as read from a cluster: the planner's input, and the objects that a plan may scale. Immutable. */
public final class SpotReading {
    final ScalerSetup scaler;
    private final SpotSnapshot snapshot;
    private final SpotState state;
    private final List<String> warnings;

    SpotReading(ScalerSetup scaler, SpotSnapshot snapshot, SpotState state, List<String> warnings) {
        this.scaler = scaler;
        this.snapshot = snapshot;
        this.state = state;
        this.warnings = List.copyOf(warnings);
    }

    /** Returns the settings to plan with. */
    public SpotSettings settings() {
        return scaler.settings();
    }

    /** Returns the snapshot to plan. */
    public SpotSnapshot snapshot() {
        return snapshot;
    }

    /** Returns the state that the resource's status held. */
    public SpotState state() {
        return state;
    }

    /** Returns a sentence for each source that could not be read into the snapshot. */
    public List<String> warnings() {
        return warnings;
    }
}
