/** What all benchmarks share. Each area has its own package. */
@NullMarked
package io.emk.bench;

import org.jspecify.annotations.NullMarked;
