/** The deep Q-network that schedules enclaves. {@link io.emk.model.learning.internal.dqn.DqnLearner} trains a {@link io.emk.model.learning.internal.dqn.DqnModel}. */
@NullMarked
package io.emk.model.learning.internal.dqn;

import org.jspecify.annotations.NullMarked;
