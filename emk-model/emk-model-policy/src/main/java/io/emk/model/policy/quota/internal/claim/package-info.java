/** Stage 2: what each namespace could use, from its floor up to its ceiling. */
@NullMarked
package io.emk.model.policy.quota.internal.claim;

import org.jspecify.annotations.NullMarked;
