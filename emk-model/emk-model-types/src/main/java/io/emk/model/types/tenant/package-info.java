/**
 * What a tenant declares ({@link io.emk.model.types.tenant.Tenant}) and what is seen of it in a cluster ({@link
 * io.emk.model.types.tenant.TenantObservation}).
 */
@NullMarked
package io.emk.model.types.tenant;

import org.jspecify.annotations.NullMarked;
