package io.emk.model.types.tenant;

import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is seen of one tenant in the cluster at one moment. Immutable. */
public final class TenantObservation {
    /** A tenant that uses nothing, waits for nothing and has no quota yet. */
    public static final TenantObservation IDLE = builder().build();

    private final Resources used;
    private final @Nullable Resources quota;
    private final @Nullable Resources enforced;
    private final List<BlockedPods> blocked;
    private final Resources rolloutRoom;
    private final Resources liveDemand;
    private final @Nullable TenantMetrics metrics;
    private final boolean frozen;

    private TenantObservation(Builder builder) {
        used = builder.used;
        quota = builder.quota;
        enforced = builder.enforced;
        blocked = List.copyOf(builder.blocked);
        rolloutRoom = builder.rolloutRoom;
        metrics = builder.metrics;
        frozen = builder.frozen;
        Resources demand = rolloutRoom.isEmpty() ? used : used.plus(rolloutRoom);
        for (BlockedPods pods : blocked) {
            demand = demand.plus(pods.total());
        }
        liveDemand = demand;
    }

    /** Starts from {@link #IDLE}. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a builder that starts from this observation. */
    public Builder toBuilder() {
        Builder builder = new Builder().used(used).rolloutRoom(rolloutRoom).frozen(frozen);
        builder.quota = quota;
        builder.enforced = enforced;
        builder.blocked.addAll(blocked);
        builder.metrics = metrics;
        return builder;
    }

    /** Returns what its pods request now. */
    public Resources used() {
        return used;
    }

    /** Returns the quota last written for it: {@code spec.hard}. */
    public Optional<Resources> quota() {
        return Optional.ofNullable(quota);
    }

    /** Returns the quota in force, {@code status.hard}, which can lag behind {@link #quota}. */
    public Optional<Resources> enforced() {
        return Optional.ofNullable(enforced == null ? quota : enforced);
    }

    /** Returns the pods that its quota refuses, in the order in which they should get room. */
    public List<BlockedPods> blocked() {
        return blocked;
    }

    /** Returns the further room that its workloads need for a rolling update. */
    public Resources rolloutRoom() {
        return rolloutRoom;
    }

    /** Returns use, blocked pods and rollout room together. */
    public Resources liveDemand() {
        return liveDemand;
    }

    /** Returns its latest metrics. */
    public Optional<TenantMetrics> metrics() {
        return Optional.ofNullable(metrics);
    }

    /** Returns whether its quota cannot be written now, so that a plan must work around what it holds. */
    public boolean frozen() {
        return frozen;
    }

    @Override
    public String toString() {
        return "TenantObservation[used={%s}, quota={%s}, enforced={%s}, blocked=%s, rolloutRoom={%s}, frozen=%s]"
                .formatted(used, quota, enforced, blocked, rolloutRoom, frozen);
    }

    /** Collects an observation. */
    public static final class Builder {
        private Resources used = Resources.NONE;
        private @Nullable Resources quota;
        private @Nullable Resources enforced;
        private final List<BlockedPods> blocked = new ArrayList<>();
        private Resources rolloutRoom = Resources.NONE;
        private @Nullable TenantMetrics metrics;
        private boolean frozen;

        private Builder() {}

        /** Sets what the tenant's pods request now. */
        public Builder used(Resources used) {
            this.used = used;
            return this;
        }

        /** Sets the quota last written. */
        public Builder quota(Resources quota) {
            this.quota = quota;
            return this;
        }

        /** Sets the quota in force. Unless set, it is the one last written. */
        public Builder enforced(Resources enforced) {
            this.enforced = enforced;
            return this;
        }

        /** Adds {@code count} blocked pods, at least one, after those added before. */
        public Builder blocked(Resources each, int count) {
            blocked.add(new BlockedPods(each, count));
            return this;
        }

        /** Sets the room for rolling updates. */
        public Builder rolloutRoom(Resources rolloutRoom) {
            this.rolloutRoom = rolloutRoom;
            return this;
        }

        /** Sets the latest metrics. */
        public Builder metrics(TenantMetrics metrics) {
            this.metrics = metrics;
            return this;
        }

        /** Says whether the quota cannot be written now. */
        public Builder frozen(boolean frozen) {
            this.frozen = frozen;
            return this;
        }

        /** Returns the observation. */
        public TenantObservation build() {
            return new TenantObservation(this);
        }
    }
}
