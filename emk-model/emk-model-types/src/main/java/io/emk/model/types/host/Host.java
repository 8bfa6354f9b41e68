package io.emk.model.types.host;

import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A machine that its owner has registered for lending, as it stands at one moment.
 *
 * @param node the node that the host is expected to become
 * @param owner who lends the host: empty if that is not known
 * @param hours when the host is lent
 * @param reclaimed whether the owner has taken the host back, whatever its hours
 * @param chosen whether the host is marked as one that the pool's next machines may take
 * @param machine the machine of the pool that holds the host
 * @param error the error that the provisioner reports for the host
 * @param obstacle any other reason why no new machine can take the host, such as that it is being inspected
 */
public record Host(
        ClusterNode node,
        String owner,
        LendingHours hours,
        boolean reclaimed,
        boolean chosen,
        Optional<String> machine,
        Optional<String> error,
        Optional<String> obstacle) {

    /** Starts a free host of a size that is always lent and has no known owner. */
    public static Builder builder(String name, Resources size) {
        return builder(ClusterNode.builder(name).allocatable(size).build());
    }

    /** Starts a host from the node that it would become: its name, size, labels and taints. */
    public static Builder builder(ClusterNode node) {
        return new Builder(node);
    }

    /** Returns the host's name. */
    public String name() {
        return node.name();
    }

    /** Returns the hardware's resources, before the system takes its part. */
    public Resources size() {
        return node.allocatable();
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
        private Optional<String> machine = Optional.empty();
        private Optional<String> error = Optional.empty();
        private Optional<String> obstacle = Optional.empty();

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
            this.machine = Optional.ofNullable(machine);
            return this;
        }

        /** Sets {@link Host#error}. */
        public Builder error(@Nullable String error) {
            this.error = Optional.ofNullable(error);
            return this;
        }

        /** Sets {@link Host#obstacle}. */
        public Builder obstacle(@Nullable String obstacle) {
            this.obstacle = Optional.ofNullable(obstacle);
            return this;
        }

        /** Returns the host. */
        public Host build() {
            return new Host(node, owner, hours, reclaimed, chosen, machine, error, obstacle);
        }
    }
}
