/** Replays spot prices through the spot scaler and its rivals. Start with {@link io.emk.model.replay.spot.SpotReplay}. */
@NullMarked
package io.emk.model.replay.spot;

import org.jspecify.annotations.NullMarked;
