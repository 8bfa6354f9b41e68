/** What holds for a pool wherever it is declared. Start with {@link io.emk.adapters.spec.Membership}. */
@NullMarked
package io.emk.adapters.spec;

import org.jspecify.annotations.NullMarked;
