/** Replays a trace under the quota planner and its rivals. Not API. */
@NullMarked
package io.emk.model.replay.internal.quota;

import org.jspecify.annotations.NullMarked;
