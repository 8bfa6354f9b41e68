/** The files behind quotas: tenants, traces, the remembered state and ResourceQuota manifests. Start with {@link io.emk.adapters.files.internal.quota.TenantPool}. */
@NullMarked
package io.emk.adapters.files.internal.quota;

import org.jspecify.annotations.NullMarked;
