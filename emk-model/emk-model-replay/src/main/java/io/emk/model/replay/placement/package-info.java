/** Replays traces through placement policies: {@link io.emk.model.replay.placement.PlacementReplay} for pods, {@link io.emk.model.replay.placement.EnclaveExperiment} for enclaves. */
@NullMarked
package io.emk.model.replay.placement;

import org.jspecify.annotations.NullMarked;
