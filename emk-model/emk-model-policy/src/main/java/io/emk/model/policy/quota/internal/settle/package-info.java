/** Stage 4: the quota writes, in a plan and for one pod that is being admitted. */
@NullMarked
package io.emk.model.policy.quota.internal.settle;

import org.jspecify.annotations.NullMarked;
