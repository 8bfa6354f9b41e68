/** Replays traces through placement policies: {@link io.emk.model.replay.internal.placement.PlacementReplay} for pods, {@link io.emk.model.replay.internal.placement.EnclaveExperiment} for enclaves. */
@NullMarked
package io.emk.model.replay.internal.placement;

import org.jspecify.annotations.NullMarked;
