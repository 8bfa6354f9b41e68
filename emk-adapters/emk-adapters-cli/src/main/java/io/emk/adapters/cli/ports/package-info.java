/** The commands for the NodePort ledger. */
@NullMarked
package io.emk.adapters.cli.ports;

import org.jspecify.annotations.NullMarked;
