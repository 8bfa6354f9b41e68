/** The benchmark of node placement, and the studies of enclave scheduling. */
@NullMarked
package io.emk.bench.placement;

import org.jspecify.annotations.NullMarked;
