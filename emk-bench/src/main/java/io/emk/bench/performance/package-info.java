/** Runs the JMH benchmarks and writes the figures of docs/performance.md. */
@NullMarked
package io.emk.bench.performance;

import org.jspecify.annotations.NullMarked;
