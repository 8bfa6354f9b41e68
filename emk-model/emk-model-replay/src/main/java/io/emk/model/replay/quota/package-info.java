/**
 * Shows what the quota planner, and its rivals, would have done with a recorded trace. Start with {@link
 * io.emk.model.replay.quota.QuotaReplay}.
 */
@NullMarked
package io.emk.model.replay.quota;

import org.jspecify.annotations.NullMarked;
