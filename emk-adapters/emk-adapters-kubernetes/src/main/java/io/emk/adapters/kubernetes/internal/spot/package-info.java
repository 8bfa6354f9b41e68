/** A scaler's status. Not part of the API. */
@NullMarked
package io.emk.adapters.kubernetes.internal.spot;

import org.jspecify.annotations.NullMarked;
