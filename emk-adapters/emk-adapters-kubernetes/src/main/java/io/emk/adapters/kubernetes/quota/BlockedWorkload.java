package io.emk.adapters.kubernetes.quota;

import io.emk.model.types.tenant.BlockedPods;
import io.fabric8.kubernetes.api.model.HasMetadata;

/** A ReplicaSet, StatefulSet or Job, and the pods that it has not been able to create. */
record BlockedWorkload(HasMetadata workload, BlockedPods pods) {}
