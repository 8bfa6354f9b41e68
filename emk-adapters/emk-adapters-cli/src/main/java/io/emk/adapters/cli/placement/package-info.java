/** The commands for node placement and enclaves. */
@NullMarked
package io.emk.adapters.cli.placement;

import org.jspecify.annotations.NullMarked;
