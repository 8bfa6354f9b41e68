/** The commands for prices and the spot scaler. */
@NullMarked
package io.emk.examples.spot;

import org.jspecify.annotations.NullMarked;
