/** Quotas on a cluster: the EMK and Tenant resources, the snapshot reader and the applier. */
@NullMarked
package io.emk.adapters.kubernetes.quota;

import org.jspecify.annotations.NullMarked;
