/** What the reconcilers and servers share. Not part of the API. */
@NullMarked
package io.emk.adapters.operator.internal;

import org.jspecify.annotations.NullMarked;
