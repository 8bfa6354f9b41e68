/** The NodePort ledger in a text file. Start with {@link io.emk.adapters.files.ports.PortLedgerFile}. */
@NullMarked
package io.emk.adapters.files.ports;

import org.jspecify.annotations.NullMarked;
