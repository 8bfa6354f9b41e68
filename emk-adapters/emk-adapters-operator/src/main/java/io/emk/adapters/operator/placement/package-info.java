/** The kube-scheduler extender. */
@NullMarked
package io.emk.adapters.operator.placement;

import org.jspecify.annotations.NullMarked;
