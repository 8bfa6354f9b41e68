/** Metal3's hosts and a pool's status. Not part of the API. */
@NullMarked
package io.emk.adapters.kubernetes.internal.hosts;

import org.jspecify.annotations.NullMarked;
