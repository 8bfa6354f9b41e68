/** The commands for the NodePort ledger. */
@NullMarked
package io.emk.examples.ports;

import org.jspecify.annotations.NullMarked;
