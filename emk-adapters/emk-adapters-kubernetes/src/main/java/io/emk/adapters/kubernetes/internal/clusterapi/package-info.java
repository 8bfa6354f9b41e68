/** Reads and scales Cluster API's MachineDeployments, in {@code cluster.x-k8s.io/v1beta2}. Not part of the API. */
@NullMarked
package io.emk.adapters.kubernetes.internal.clusterapi;

import org.jspecify.annotations.NullMarked;
