/** Recorded spot markets, for the replay. Not part of the API. */
@NullMarked
package io.emk.adapters.files.internal.spot;

import org.jspecify.annotations.NullMarked;
