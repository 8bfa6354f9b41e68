/** The arithmetic of dividing one resource. Public for the benchmarks alone: it can change in any release. */
@NullMarked
package io.emk.model.policy.quota.internal;

import org.jspecify.annotations.NullMarked;
