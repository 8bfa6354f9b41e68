/** Services and PortLedger resources as the model sees them. Not part of the API. */
@NullMarked
package io.emk.adapters.kubernetes.internal.ports;

import org.jspecify.annotations.NullMarked;
