package io.emk.model.policy.hosts;

import io.emk.model.types.node.PodRequest;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pod that is on a node, or that the scheduler has found unschedulable. One with an {@linkplain
 * PodRequest#uncheckedConstraints unchecked constraint} is not known to fit anywhere: no host is added for it, and it keeps its
 * node from going for idleness. Immutable.
 */
public final class WorkloadPod {
    final PodRequest request;
    final @Nullable String node;
    final boolean daemon;
    final boolean safeToEvict;
    final boolean terminating;
    final List<String> budgets;

    final List<String> unchecked;
    final @Nullable String pinned;

    private WorkloadPod(Builder builder) {
        request = builder.request;
        node = builder.node;
        daemon = request.nodeAgent();
        safeToEvict = builder.safeToEvict;
        terminating = builder.terminating;
        budgets = List.copyOf(builder.budgets);

        unchecked = request.uncheckedConstraints();
        pinned = builder.pinned;
    }

    /** Starts an unschedulable pod that may be evicted. */
    public static Builder builder(PodRequest request) {
        return new Builder(request);
    }

    String id() {
        return request.id();
    }

    /** Whether the pod needs another node when its own goes. */
    boolean moves() {
        return !daemon && !terminating;
    }

    /** Collects the parts of a {@link WorkloadPod}. Not thread-safe. */
    public static final class Builder {
        private final PodRequest request;
        private @Nullable String node;
        private boolean safeToEvict;
        private boolean terminating;
        private final List<String> budgets = new ArrayList<>();

        private @Nullable String pinned;

        private Builder(PodRequest request) {
            this.request = request;
        }

        /** Names its node, or none. */
        public Builder node(@Nullable String node) {
            this.node = node;
            return this;
        }

        /** States that its owner vouches for its moving, whatever constraints stay unchecked. */
        public Builder safeToEvict(boolean safe) {
            safeToEvict = safe;
            return this;
        }

        /** States whether it is being deleted. */
        public Builder terminating(boolean terminating) {
            this.terminating = terminating;
            return this;
        }

        /** Names a {@linkplain HostSnapshot.Builder#budget disruption budget} that covers it. */
        public Builder budget(String budget) {
            budgets.add(budget);
            return this;
        }

        /** Keeps its node from going for idleness, for a reason such as {@code has no controller}; null does not. */
        public Builder pinned(@Nullable String reason) {
            pinned = reason;
            return this;
        }

        /** Returns the pod. */
        public WorkloadPod build() {
            return new WorkloadPod(this);
        }
    }
}
