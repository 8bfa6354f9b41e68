/** Grows a cluster onto lent hosts. Register a {@link io.emk.adapters.operator.hosts.HostReconciler}. */
@NullMarked
package io.emk.adapters.operator.hosts;

import org.jspecify.annotations.NullMarked;
