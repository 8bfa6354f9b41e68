/** The commands for prices and the spot scaler. */
@NullMarked
package io.emk.adapters.cli.spot;

import org.jspecify.annotations.NullMarked;
