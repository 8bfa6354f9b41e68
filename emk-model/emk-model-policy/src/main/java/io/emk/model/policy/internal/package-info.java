/** Exact arithmetic that several decisions share. Not API. */
@NullMarked
package io.emk.model.policy.internal;

import org.jspecify.annotations.NullMarked;
