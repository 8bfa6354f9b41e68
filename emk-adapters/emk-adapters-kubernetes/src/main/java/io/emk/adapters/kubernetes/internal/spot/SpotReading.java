package io.emk.adapters.kubernetes.internal.spot;

import io.emk.adapters.spec.internal.ScalerSetup;
import io.emk.model.policy.spot.SpotSettings;
import io.emk.model.policy.spot.SpotSnapshot;
import io.emk.model.policy.spot.SpotState;
import java.util.List;

/**
 * A {@code SpotScaler} as read from a cluster: the planner's input, and the objects that a plan may scale. Immutable.
 *
 * @param snapshot the snapshot to plan
 * @param state the state that the resource's status held
 * @param warnings a sentence for each source that could not be read into the snapshot
 */
public record SpotReading(ScalerSetup scaler, SpotSnapshot snapshot, SpotState state, List<String> warnings) {

    /** Copies the lists. */
    public SpotReading {
        warnings = List.copyOf(warnings);
    }

    /** Returns the settings to plan with. */
    public SpotSettings settings() {
        return scaler.settings();
    }
}
