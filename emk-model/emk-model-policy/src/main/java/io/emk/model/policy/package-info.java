/**
 * The five decisions, a package each. In every one a {@code Planner}, made from {@code Settings}, turns a {@code
 * Snapshot} into a {@link io.emk.model.policy.Plan}. One that remembers also takes a {@code State}, which starts as
 * {@code EMPTY}, and its plan holds the next. Bad input throws {@link IllegalArgumentException} where it is given.
 */
@NullMarked
package io.emk.model.policy;

import org.jspecify.annotations.NullMarked;
