/** Reads price files and spot availability traces. Start with {@link io.emk.adapters.files.spot.PriceFiles}. */
@NullMarked
package io.emk.adapters.files.spot;

import org.jspecify.annotations.NullMarked;
