/**
 * Runs EMK's decisions in a host's own operator. Each has a package below this one, with a reconciler or a server whose
 * {@code builder(client)} is a {@link io.emk.adapters.operator.internal.FeatureBuilder}. Close it after the operator has stopped.
 */
@NullMarked
package io.emk.adapters.operator;

import org.jspecify.annotations.NullMarked;
