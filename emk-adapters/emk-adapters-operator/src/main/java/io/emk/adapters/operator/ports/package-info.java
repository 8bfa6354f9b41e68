/** The NodePort ledger's webhook and reconciler. Start with {@link io.emk.adapters.operator.ports.PortWebhook}. */
@NullMarked
package io.emk.adapters.operator.ports;

import org.jspecify.annotations.NullMarked;
