/**
 * Divides a pool of capacity among tenants. Start with {@link io.emk.model.policy.quota.QuotaPlanner}: a snapshot and
 * the remembered state go in, and a plan with the next state comes out.
 */
@NullMarked
package io.emk.model.policy.quota;

import org.jspecify.annotations.NullMarked;
