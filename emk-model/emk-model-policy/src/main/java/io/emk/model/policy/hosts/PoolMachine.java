package io.emk.model.policy.hosts;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One of the pool's replicas: a Machine of Cluster API, which takes a host and becomes a node. Immutable. */
public final class PoolMachine {
    final String name;
    final @Nullable String node;
    final boolean reportedReady;
    final boolean marked;
    final @Nullable Instant deletingSince;

    private PoolMachine(Builder builder) {
        name = builder.name;
        node = builder.node;
        reportedReady = builder.reportedReady;
        marked = builder.marked;
        deletingSince = builder.deletingSince;
    }

    /** Starts a machine that has no node yet. */
    public static Builder builder(String name) {
        return new Builder(name);
    }

    /** Collects the parts of a {@link PoolMachine}. Not thread-safe. */
    public static final class Builder {
        private final String name;
        private @Nullable String node;
        private boolean reportedReady;
        private boolean marked;
        private @Nullable Instant deletingSince;

        private Builder(String name) {
            this.name = name;
        }

        /** Names its node, or none. */
        public Builder node(@Nullable String node) {
            this.node = node;
            return this;
        }

        /** States that Cluster API sees the node ready. A snapshot that lacks the node then blames no host. */
        public Builder reportedReady(boolean ready) {
            reportedReady = ready;
            return this;
        }

        /** States whether it is marked as the first to go when the replicas are lowered. */
        public Builder marked(boolean marked) {
            this.marked = marked;
            return this;
        }

        /** States when its deletion began, if it has. */
        public Builder deletingSince(@Nullable Instant since) {
            deletingSince = since;
            return this;
        }

        /** Returns the machine. */
        public PoolMachine build() {
            return new PoolMachine(this);
        }
    }
}
