/** The commands for node placement and enclaves. */
@NullMarked
package io.emk.examples.placement;

import org.jspecify.annotations.NullMarked;
