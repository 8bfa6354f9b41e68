/** Replays spot prices through the spot scaler and its rivals. Start with {@link io.emk.model.replay.internal.spot.SpotReplay}. */
@NullMarked
package io.emk.model.replay.internal.spot;

import org.jspecify.annotations.NullMarked;
