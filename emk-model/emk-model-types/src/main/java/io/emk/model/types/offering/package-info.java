/** Machines that a cloud rents out, and their prices. Start with {@link io.emk.model.types.offering.PriceHistory}. */
@NullMarked
package io.emk.model.types.offering;

import org.jspecify.annotations.NullMarked;
