/** Exact resource amounts, which every decision shares. Start with {@link io.emk.model.types.Resources}. */
@NullMarked
package io.emk.model.types;

import org.jspecify.annotations.NullMarked;
