/** The dissertation's evaluation, as a simulation. */
@NullMarked
package io.emk.bench.dissertation;

import org.jspecify.annotations.NullMarked;
