/** Stage 1: each tenant's score, and from it the weight of its share. */
@NullMarked
package io.emk.model.policy.quota.internal.score;

import org.jspecify.annotations.NullMarked;
