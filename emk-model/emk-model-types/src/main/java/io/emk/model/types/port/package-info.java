/** Who holds each node port and who waits for it. Start with {@link io.emk.model.types.port.PortLedger}. */
@NullMarked
package io.emk.model.types.port;

import org.jspecify.annotations.NullMarked;
