/** kube-scheduler's rules between pods, volumes and nodes, for the plans that it is not there to check. Start at {@code PaperCluster}. */
@NullMarked
package io.emk.adapters.kubernetes.internal.scheduling;

import org.jspecify.annotations.NullMarked;
