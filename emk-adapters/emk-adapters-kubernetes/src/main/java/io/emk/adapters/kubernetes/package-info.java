/** What the decisions' fabric8 adapters share. Start with {@link io.emk.adapters.kubernetes.Informers}. */
@NullMarked
package io.emk.adapters.kubernetes;

import org.jspecify.annotations.NullMarked;
