/** JMH benchmarks of the quota decision. Its baseline, Hadoop YARN, is in src/yarn, behind the profile yarn. */
@NullMarked
package io.emk.bench.decision;

import org.jspecify.annotations.NullMarked;
