/** Quotas in an operator. Start with {@link io.emk.adapters.operator.quota.QuotaReconciler}. */
@NullMarked
package io.emk.adapters.operator.quota;

import org.jspecify.annotations.NullMarked;
