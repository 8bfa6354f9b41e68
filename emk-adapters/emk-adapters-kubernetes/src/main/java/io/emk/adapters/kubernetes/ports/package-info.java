/** The NodePort ledger on a cluster. Start with {@link io.emk.adapters.kubernetes.ports.PortKeeper}. */
@NullMarked
package io.emk.adapters.kubernetes.ports;

import org.jspecify.annotations.NullMarked;
