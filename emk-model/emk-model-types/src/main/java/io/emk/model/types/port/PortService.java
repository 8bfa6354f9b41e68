package io.emk.model.types.port;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger needs to know about a Service that exists.
 *
 * @param id the namespace and name
 * @param uid tells it from a later Service of the same name
 * @param version the resource version, on which any move is conditional
 * @param group the group of its namespace. A Service of no group only takes up ports
 * @param type means nothing for a Service with no ports
 * @param nodePorts those that can be moved, ascending. A number used for both TCP and UDP is listed once
 * @param chosenByUser the node ports that are known to have been set by someone other than EMK
 * @param healthCheckPort the health-check node port, or 0. Kubernetes lets nobody change it
 * @param isPinned whether it must not be moved, neither aside nor back
 * @param isTerminating whether it has been deleted and waits for a finalizer. It keeps its ports until then
 * @param lastActive when it was last in use
 */
public record PortService(
        ServiceId id,
        String uid,
        String version,
        Optional<String> group,
        Type type,
        List<Integer> nodePorts,
        Set<Integer> chosenByUser,
        int healthCheckPort,
        boolean isPinned,
        boolean isTerminating,
        Instant lastActive) {

    /** Takes the node ports in any order, and refuses a number that is no port with {@link IllegalArgumentException}. */
    public PortService {
        nodePorts = nodePorts.stream()
                .map(PortRange::requirePort)
                .distinct()
                .sorted()
                .toList();
        chosenByUser = Set.copyOf(chosenByUser);
        healthCheckPort = healthCheckPort == 0 ? 0 : PortRange.requirePort(healthCheckPort);
    }

    /** Starts an unpinned NodePort Service of no group, with no ports, that has never been active. */
    public static Builder builder(ServiceId id, String uid) {
        return new Builder(id, uid);
    }

    /** Returns whether a move by EMK may have put the Service on this node port: it is there, and not by a user's edit. */
    public boolean mayHaveBeenMovedTo(int port) {
        return nodePorts.contains(port) && !chosenByUser.contains(port);
    }

    /** Returns the node ports and then the health-check port, if there is one. */
    public List<Integer> allPorts() {
        return healthCheckPort == 0
                ? nodePorts
                : Stream.concat(nodePorts.stream(), Stream.of(healthCheckPort)).toList();
    }

    /** Returns whether the Service takes up a port, as a node port or for health checks. */
    public boolean uses(int port) {
        return port != 0 && (port == healthCheckPort || nodePorts.contains(port));
    }

    @Override
    public String toString() {
        return id + allPorts().toString();
    }

    /** Builds a Service. */
    public static final class Builder {
        private final ServiceId id;
        private final String uid;
        private String version = "";
        private @Nullable String group;
        private Type type = Type.NODE_PORT;
        private List<Integer> nodePorts = List.of();
        private Set<Integer> chosenByUser = Set.of();
        private int healthCheckPort;
        private boolean pinned;
        private boolean terminating;
        private Instant lastActive = Instant.EPOCH;

        private Builder(ServiceId id, String uid) {
            this.id = id;
            this.uid = uid;
        }

        /** Sets {@link PortService#version}. */
        public Builder version(String version) {
            this.version = version;
            return this;
        }

        /** Sets {@link PortService#group}; null means none. */
        public Builder group(@Nullable String group) {
            this.group = group;
            return this;
        }

        /** Sets {@link PortService#type}. */
        public Builder type(Type type) {
            this.type = type;
            return this;
        }

        /** Sets {@link PortService#nodePorts}, from numbers in any order. */
        public Builder nodePorts(Collection<Integer> ports) {
            nodePorts = List.copyOf(ports);
            return this;
        }

        /** Sets {@link PortService#chosenByUser}. */
        public Builder chosenByUser(Collection<Integer> ports) {
            chosenByUser = Set.copyOf(ports);
            return this;
        }

        /** Sets {@link PortService#healthCheckPort}. */
        public Builder healthCheckPort(int port) {
            healthCheckPort = port;
            return this;
        }

        /** Sets {@link PortService#isPinned}. */
        public Builder pinned(boolean pinned) {
            this.pinned = pinned;
            return this;
        }

        /** Sets {@link PortService#isTerminating}. */
        public Builder terminating(boolean terminating) {
            this.terminating = terminating;
            return this;
        }

        /** Sets {@link PortService#lastActive}. */
        public Builder lastActive(Instant lastActive) {
            this.lastActive = lastActive;
            return this;
        }

        /** Returns the Service. */
        public PortService build() {
            return new PortService(
                    id,
                    uid,
                    version,
                    Optional.ofNullable(group),
                    type,
                    nodePorts,
                    chosenByUser,
                    healthCheckPort,
                    pinned,
                    terminating,
                    lastActive);
        }
    }

    /** The types of Service that draw on the cluster's one pool of node ports. */
    public enum Type {
        /** {@code NodePort}. */
        NODE_PORT("NodePort"),

        /** {@code LoadBalancer}. */
        LOAD_BALANCER("LoadBalancer");

        private final String spelling;

        Type(String spelling) {
            this.spelling = spelling;
        }

        /**
         * Parses the spelling that Kubernetes uses, in any letter case.
         *
         * @throws IllegalArgumentException for any other text
         */
        public static Type parse(String text) {
            for (Type type : values()) {
                if (type.spelling.equalsIgnoreCase(text)) {
                    return type;
                }
            }
            throw new IllegalArgumentException("The type is '%s'. Use NodePort or LoadBalancer.".formatted(text));
        }

        /** Returns the spelling that Kubernetes uses. */
        @Override
        public String toString() {
            return spelling;
        }
    }
}
