/**
 * Lent hosts on a cluster: the kind {@code HostPool}, and the reader and applier for Cluster API and Metal3. Start with
 * {@link io.emk.adapters.kubernetes.internal.hosts.HostSnapshotReader}.
 */
@NullMarked
package io.emk.adapters.kubernetes.internal.hosts;

import org.jspecify.annotations.NullMarked;
