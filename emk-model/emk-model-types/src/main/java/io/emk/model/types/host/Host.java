package io.emk.model.types.host;

import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A machine that its owner has registered for lending, as it stands at one moment. Immutable. */
public final class Host {
    private final ClusterNode node;
    private final String owner;
    private final LendingHours hours;
    private final boolean reclaimed;
    private final boolean chosen;
    private final @Nullable String machine;
    private final @Nullable String error;
    private final @Nullable String obstacle;

    private Host(Builder builder) {
        node = builder.node;
        owner = builder.owner;
        hours = builder.hours;
        reclaimed = builder.reclaimed;
        chosen = builder.chosen;
        machine = builder.machine;
        error = builder.error;
        obstacle = builder.obstacle;
    }

    /** Starts a free host of a size that is always lent and has no known owner. */
    public static Builder builder(String name, Resources size) {
        return builder(ClusterNode.builder(name).allocatable(size).build());
    }

    /** Starts a host from the node that it would become: its name, size, labels and taints. */
    public static Builder builder(ClusterNode node) {
        return new Builder(node);
    }

    /** Returns a builder that starts from this host. */
    public Builder toBuilder() {
        return new Builder(node)
                .owner(owner)
                .hours(hours)
                .reclaimed(reclaimed)
                .chosen(chosen)
                .machine(machine)
                .error(error)
                .obstacle(obstacle);
    }

    /** Returns the host's name. */
    public String name() {
        return node.name();
    }

    /** Returns the hardware's resources, before the system takes its part. */
    public Resources size() {
        return node.allocatable();
    }

    /** Returns the node that the host is expected to become. */
    public ClusterNode node() {
        return node;
    }

    /** Returns who lends the host: empty if that is not known. */
    public String owner() {
        return owner;
    }

    /** Returns when the host is lent. */
    public LendingHours hours() {
        return hours;
    }

    /** Returns whether the owner has taken the host back, whatever its hours. */
    public boolean reclaimed() {
        return reclaimed;
    }

    /** Returns whether the host is marked as one that the pool's next machines may take. */
    public boolean chosen() {
        return chosen;
    }

    /** Returns the machine of the pool that holds the host. */
    public Optional<String> machine() {
        return Optional.ofNullable(machine);
    }

    /** Returns the error that the provisioner reports for the host. */
    public Optional<String> error() {
        return Optional.ofNullable(error);
    }

    /** Returns any other reason why no new machine can take the host, such as that it is being inspected. */
    public Optional<String> obstacle() {
        return Optional.ofNullable(obstacle);
    }

    @Override
    public String toString() {
        return node.toString();
    }

    /** Collects the parts of a {@link Host}. Null clears an optional part. Not thread-safe. */
    public static final class Builder {
        private final ClusterNode node;
        private String owner = "";
        private LendingHours hours = LendingHours.ALWAYS;
        private boolean reclaimed;
        private boolean chosen;
        private @Nullable String machine;
        private @Nullable String error;
        private @Nullable String obstacle;

        private Builder(ClusterNode node) {
            this.node = node;
        }

        /** Sets {@link Host#owner}. */
        public Builder owner(String owner) {
            this.owner = owner.strip();
            return this;
        }

        /** Sets {@link Host#hours}. */
        public Builder hours(LendingHours hours) {
            this.hours = hours;
            return this;
        }

        /** Sets {@link Host#reclaimed}. */
        public Builder reclaimed(boolean reclaimed) {
            this.reclaimed = reclaimed;
            return this;
        }

        /** Sets {@link Host#chosen}. */
        public Builder chosen(boolean chosen) {
            this.chosen = chosen;
            return this;
        }

        /** Sets {@link Host#machine}. */
        public Builder machine(@Nullable String machine) {
            this.machine = machine;
            return this;
        }

        /** Sets {@link Host#error}. */
        public Builder error(@Nullable String error) {
            this.error = error;
            return this;
        }

        /** Sets {@link Host#obstacle}. */
        public Builder obstacle(@Nullable String obstacle) {
            this.obstacle = obstacle;
            return this;
        }

        /** Returns the host. */
        public Host build() {
            return new Host(this);
        }
    }
}
