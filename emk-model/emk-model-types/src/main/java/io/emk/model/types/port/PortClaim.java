package io.emk.model.types.port;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One Service's claim on one node port number, for all protocols.
 *
 * @param port the port that the Service asked for
 * @param service whose claim
 * @param order the place among the port's claims, from 1; a later claim has a higher one
 * @param state how the claim stands
 * @param uid the Service's UID, which only a pending claim can lack
 * @param type the Service's type
 * @param spare the spare port that the Service is on, or 0
 * @param targets where moves that were recorded, but not yet seen to happen, would put the Service. This is how a move
 *     made just before a crash is told from a user's edit
 * @param since when the claim reached its state
 */
public record PortClaim(
        int port,
        ServiceId service,
        long order,
        State state,
        Optional<String> uid,
        PortService.Type type,
        int spare,
        List<Integer> targets,
        Instant since) {

    /** How a claim stands. */
    public enum State {
        /** The request that asks for the port is in flight. */
        PENDING,

        /** The Service has the port. */
        HOLDING,

        /** The Service is on a spare port and nobody has been seen to take its place, so it is first in line. */
        YIELDED,

        /** The Service is on a spare port until its turn comes. */
        WAITING;

        /**
         * Parses a state's name in any letter case.
         *
         * @throws IllegalArgumentException for any other text
         */
        public static State parse(String text) {
            for (State state : values()) {
                if (state.name().equalsIgnoreCase(text)) {
                    return state;
                }
            }
            throw new IllegalArgumentException(
                    "The state is '%s'. Use pending, holding, yielded or waiting.".formatted(text));
        }

        /** Returns the name in lower case. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final Pattern UID = Pattern.compile("[A-Za-z0-9][-A-Za-z0-9]{0,127}");
    private static final long HIGHEST_ORDER = 999_999_999_999_999L;

    /** Refuses, with {@link IllegalArgumentException}, a UID or spare port that contradicts the state. */
    public PortClaim {
        if (uid.isEmpty() && state != State.PENDING) {
            throw new IllegalArgumentException(
                    "%s is %s but has no UID. Give its metadata.uid.".formatted(service, state));
        }
        boolean parked = state == State.YIELDED || state == State.WAITING;
        if (parked != (spare != 0)) {
            throw new IllegalArgumentException(
                    "%s is %s with %s. Give a spare port to yielded and waiting claims, and no others."
                            .formatted(service, state, parked ? "no spare port" : "the spare port " + spare));
        }
        targets = List.copyOf(targets);
    }

    /** Starts a pending claim of order 1 by a NodePort Service. */
    public static Builder builder(int port, ServiceId service) {
        return new Builder(PortRange.requirePort(port), service);
    }

    /** Starts a builder with this claim's values. */
    public Builder toBuilder() {
        Builder copy = new Builder(port, service);
        uid.ifPresent(copy::uid);
        return copy.order(order)
                .state(state)
                .type(type)
                .spare(spare)
                .targets(targets)
                .since(since);
    }

    /** Returns whether the Service is on a spare port. */
    public boolean isParked() {
        return spare != 0;
    }

    /** Returns the port on which the Service was last seen for this claim, or 0 while the claim is pending. */
    public int currentPort() {
        return state() == State.HOLDING ? port() : spare();
    }

    @Override
    public String toString() {
        return "%d #%d %s %s%s%s"
                .formatted(
                        port(),
                        order(),
                        service(),
                        state(),
                        isParked() ? " on " + spare() : "",
                        targets().isEmpty() ? "" : " -> " + targets());
    }

    /** Builds a claim. Each method throws {@link IllegalArgumentException} for a value that it refuses. */
    public static final class Builder {
        private final int port;
        private final ServiceId service;
        private long order = 1;
        private State state = State.PENDING;
        private @Nullable String uid;
        private PortService.Type type = PortService.Type.NODE_PORT;
        private int spare;
        private List<Integer> targets = List.of();
        private Instant since = Instant.EPOCH;

        private Builder(int port, ServiceId service) {
            this.port = port;
            this.service = service;
        }

        /** Sets {@link PortClaim#order}. */
        public Builder order(long order) {
            if (order < 1 || order > HIGHEST_ORDER) {
                throw new IllegalArgumentException("The order is %d. Use 1 to %d.".formatted(order, HIGHEST_ORDER));
            }
            this.order = order;
            return this;
        }

        /** Sets {@link PortClaim#state}. */
        public Builder state(State state) {
            this.state = state;
            return this;
        }

        /** Sets {@link PortClaim#uid}. */
        public Builder uid(String uid) {
            if (!UID.matcher(uid).matches()) {
                throw new IllegalArgumentException("The UID is '%s'. Use the Service's metadata.uid.".formatted(uid));
            }
            this.uid = uid;
            return this;
        }

        /** Sets {@link PortClaim#type}. */
        public Builder type(PortService.Type type) {
            this.type = type;
            return this;
        }

        /** Sets {@link PortClaim#spare}. */
        public Builder spare(int spare) {
            if (spare != 0 && PortRange.requirePort(spare) == port) {
                throw new IllegalArgumentException(
                        "The spare port is %d, the claimed port itself. Name another.".formatted(spare));
            }
            this.spare = spare;
            return this;
        }

        /** Sets {@link PortClaim#targets}. */
        public Builder targets(Collection<Integer> targets) {
            this.targets =
                    targets.stream().map(PortRange::requirePort).distinct().toList();
            return this;
        }

        /** Sets {@link PortClaim#since}. */
        public Builder since(Instant since) {
            this.since = since;
            return this;
        }

        /** Returns the claim, unless its UID or spare port contradicts its state. */
        public PortClaim build() {
            return new PortClaim(port, service, order, state, Optional.ofNullable(uid), type, spare, targets, since);
        }
    }
}
