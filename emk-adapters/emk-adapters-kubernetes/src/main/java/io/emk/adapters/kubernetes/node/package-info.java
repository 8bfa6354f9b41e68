/** Turns Kubernetes nodes and pods into the types that decisions take. */
@NullMarked
package io.emk.adapters.kubernetes.node;

import org.jspecify.annotations.NullMarked;
