/** What the price feeds share. No part of the API. */
@NullMarked
package io.emk.adapters.prices.internal;

import org.jspecify.annotations.NullMarked;
