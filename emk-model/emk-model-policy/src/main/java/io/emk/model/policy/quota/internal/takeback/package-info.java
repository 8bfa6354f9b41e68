/** Stage 5: the evictions that bring lent room back. */
@NullMarked
package io.emk.model.policy.quota.internal.takeback;

import org.jspecify.annotations.NullMarked;
