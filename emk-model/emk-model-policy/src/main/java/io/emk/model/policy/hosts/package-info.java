/**
 * Decides which lent machines join a cluster and which go back to their owners. Start with {@link
 * io.emk.model.policy.hosts.HostPlanner}.
 */
@NullMarked
package io.emk.model.policy.hosts;

import org.jspecify.annotations.NullMarked;
