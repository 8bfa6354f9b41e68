/**
 * Lent hosts on a cluster: the kind {@code HostPool}, and the reader and applier for Cluster API and Metal3. Start with
 * {@link io.emk.adapters.kubernetes.hosts.HostSnapshotReader}.
 */
@NullMarked
package io.emk.adapters.kubernetes.hosts;

import org.jspecify.annotations.NullMarked;
