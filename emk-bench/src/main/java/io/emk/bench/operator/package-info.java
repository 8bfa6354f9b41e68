/** The study of the operator on a real API server. */
@NullMarked
package io.emk.bench.operator;

import org.jspecify.annotations.NullMarked;
