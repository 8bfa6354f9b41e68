package io.emk.adapters.kubernetes.spot;

import io.emk.adapters.spec.internal.ScalerSetup;
import io.emk.model.policy.spot.JobQueue;
import io.emk.model.policy.spot.SpotSettings;
import io.emk.model.policy.spot.SpotSnapshot;
import io.emk.model.policy.spot.SpotState;
import io.fabric8.kubernetes.api.model.LabelSelector;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A {@code SpotScaler} as read from a cluster: the planner's input, and the objects that a plan may scale. Immutable. */
public final class SpotReading {
    final ScalerSetup scaler;
    final LabelSelector workers;
    final Set<String> noticedNodes;
    /** Null if the queue could not be read. */
    final @Nullable JobQueue queue;

    private final SpotSnapshot snapshot;
    private final SpotState state;
    private final List<String> warnings;

    SpotReading(
            ScalerSetup scaler,
            LabelSelector workers,
            Set<String> noticedNodes,
            @Nullable JobQueue queue,
            SpotSnapshot snapshot,
            SpotState state,
            List<String> warnings) {
        this.scaler = scaler;
        this.workers = workers;
        this.noticedNodes = Set.copyOf(noticedNodes);
        this.queue = queue;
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

    /** Returns whether any of the scaler's nodes has had an interruption notice. */
    public boolean hasNotices() {
        return !noticedNodes.isEmpty();
    }

    /** Returns a sentence for each source that could not be read into the snapshot. */
    public List<String> warnings() {
        return warnings;
    }
}
