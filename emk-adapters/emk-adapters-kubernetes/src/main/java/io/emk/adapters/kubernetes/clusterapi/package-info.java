/**
 * Reads and scales Cluster API's MachineDeployments, in {@code cluster.x-k8s.io/v1beta2}. Start with {@link
 * io.emk.adapters.kubernetes.clusterapi.MachineDeployments}.
 */
@NullMarked
package io.emk.adapters.kubernetes.clusterapi;

import org.jspecify.annotations.NullMarked;
