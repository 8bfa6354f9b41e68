/**
 * Decides who moves aside when a node port is taken, and who gets it back. Start with {@link
 * io.emk.model.policy.ports.PortPlanner}.
 */
@NullMarked
package io.emk.model.policy.ports;

import org.jspecify.annotations.NullMarked;
