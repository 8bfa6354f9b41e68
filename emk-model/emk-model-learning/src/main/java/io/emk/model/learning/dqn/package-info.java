/** The deep Q-network that schedules enclaves. {@link io.emk.model.learning.dqn.DqnLearner} trains a {@link io.emk.model.learning.dqn.DqnModel}. */
@NullMarked
package io.emk.model.learning.dqn;

import org.jspecify.annotations.NullMarked;
