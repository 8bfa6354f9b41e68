/** Price feeds for Azure and GCP, and the cache for any feed. Start with {@link io.emk.adapters.prices.CachedPriceFeed}. */
@NullMarked
package io.emk.adapters.prices;

import org.jspecify.annotations.NullMarked;
