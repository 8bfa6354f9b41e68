/** JMH benchmarks of scoring and of the dynamic matrix, with the baselines that they are measured against. */
@NullMarked
package io.emk.bench.topsis;

import org.jspecify.annotations.NullMarked;
