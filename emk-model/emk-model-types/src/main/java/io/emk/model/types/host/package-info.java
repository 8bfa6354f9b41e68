/** Machines that their owners lend to a cluster. Start with {@link io.emk.model.types.host.Host}. */
@NullMarked
package io.emk.model.types.host;

import org.jspecify.annotations.NullMarked;
