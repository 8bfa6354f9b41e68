/** Stage 3: each namespace's share, and what can be granted beside what is in use. */
@NullMarked
package io.emk.model.policy.quota.internal.divide;

import org.jspecify.annotations.NullMarked;
