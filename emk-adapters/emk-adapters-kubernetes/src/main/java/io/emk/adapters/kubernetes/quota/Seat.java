package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.spec.Problem;
import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One namespace of a member. It is filled in while the pool is read, and left alone after that. */
final class Seat {
    final PoolMember member;
    final String namespace;
    final @Nullable SlimQuota quota;

    Resources used = Resources.NONE;

    /** Why its quota cannot be written now. */
    @Nullable
    Problem problem;

    /** Workloads whose controllers may have backed off. */
    final List<Shortfall> sleepers = new ArrayList<>(0);

    Seat(PoolMember member, String namespace, @Nullable SlimQuota quota) {
        this.member = member;
        this.namespace = namespace;
        this.quota = quota;
    }

    Optional<Resources> stated() {
        return SlimQuota.stated(quota);
    }
}
