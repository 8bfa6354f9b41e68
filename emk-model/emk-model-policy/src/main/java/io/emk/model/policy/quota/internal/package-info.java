/** What every stage of the quota decision reads: the pool as columns, its rules and its history. The stages are the packages below this one: score, claim, divide, settle, takeback and explain. Not API. */
@NullMarked
package io.emk.model.policy.quota.internal;

import org.jspecify.annotations.NullMarked;
