/** How values are spelt, in a manifest as in a table or an option. Not part of the API. */
@NullMarked
package io.emk.adapters.spec.internal.text;

import org.jspecify.annotations.NullMarked;
