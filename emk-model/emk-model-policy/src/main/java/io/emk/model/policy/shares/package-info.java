/** Divides any one thing by weight, with no pool and no cluster. Start at {@link io.emk.model.policy.shares.FairShares}. */
@NullMarked
package io.emk.model.policy.shares;

import org.jspecify.annotations.NullMarked;
