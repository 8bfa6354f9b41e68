package io.emk.model.policy.ports;

import io.emk.model.types.port.PortLedger;
import io.emk.model.types.port.PortService;
import io.emk.model.types.port.ServiceId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One group's ledger, and the Services of the whole cluster, at one moment. Immutable.
 *
 * <p>Where a Service differs from its claim, the planner believes the Service. So read the ledger first, and do not
 * take such a Service from a cache.
 */
public final class PortSnapshot {
    private final PortLedger ledger;
    private final Instant now;
    private final Map<ServiceId, PortService> services;
    private final Map<Integer, List<PortService>> users = new HashMap<>();
    private final Set<Integer> reserved;
    private final Set<Integer> badSpares;
    private final Set<Integer> usedBriefly;

    private PortSnapshot(Builder builder) {
        ledger = builder.ledger;
        now = builder.now;
        services = new HashMap<>(builder.services);
        reserved = builder.reserved;
        badSpares = builder.badSpares;
        usedBriefly = builder.usedBriefly;
        for (PortService service : services.values()) {
            for (int port : service.allPorts()) {
                users.computeIfAbsent(port, unused -> new ArrayList<>(1)).add(service);
            }
        }
    }

    /** Starts a snapshot of a cluster with no Services. */
    public static Builder builder(Instant now, PortLedger ledger) {
        return new Builder(ledger, now);
    }

    /** Returns the ledger as it was read. */
    public PortLedger ledger() {
        return ledger;
    }

    /** Returns when the snapshot was taken. */
    public Instant now() {
        return now;
    }

    Collection<PortService> services() {
        return services.values();
    }

    @Nullable
    PortService service(ServiceId id) {
        return services.get(id);
    }

    /** More than one means that the port changed hands while the Services were read. */
    List<PortService> usersOf(int port) {
        return users.getOrDefault(port, List.of());
    }

    boolean isMember(PortService service) {
        return ledger.group().equals(service.group().orElse(null));
    }

    boolean isReserved(int port) {
        return reserved.contains(port);
    }

    boolean wasUsedBriefly(int port) {
        return usedBriefly.contains(port);
    }

    boolean canParkOn(int port) {
        return !users.containsKey(port) && !reserved.contains(port) && !badSpares.contains(port);
    }

    /** Builds a snapshot. */
    public static final class Builder {
        private final PortLedger ledger;
        private final Instant now;
        private final Map<ServiceId, PortService> services = new HashMap<>();
        private Set<Integer> reserved = Set.of();
        private Set<Integer> badSpares = Set.of();
        private Set<Integer> usedBriefly = Set.of();

        private Builder(PortLedger ledger, Instant now) {
            this.ledger = ledger;
            this.now = now;
        }

        /**
         * Adds Services: all that have a node port, in any group or none, and the one that a request names.
         *
         * @throws IllegalArgumentException if one is given twice
         */
        public Builder services(Collection<PortService> more) {
            for (PortService service : more) {
                if (services.putIfAbsent(service.id(), service) != null) {
                    throw new IllegalArgumentException("Service %s is given twice. Keep one.".formatted(service.id()));
                }
            }
            return this;
        }

        /** Sets the ports that Services of other groups wait for. They are neither granted nor used as spares. */
        public Builder reserved(Collection<Integer> ports) {
            reserved = Set.copyOf(ports);
            return this;
        }

        /** Sets ports that look free but that the API server has just refused. They are not used as spares. */
        public Builder badSpares(Collection<Integer> ports) {
            badSpares = Set.copyOf(ports);
            return this;
        }

        /**
         * Sets the ports on which a Service seems to have come and gone since their pending claim was made. Such a
         * claim has been served, so it expires after a second at most.
         */
        public Builder usedBriefly(Collection<Integer> ports) {
            usedBriefly = Set.copyOf(ports);
            return this;
        }

        /** Returns the snapshot. */
        public PortSnapshot build() {
            return new PortSnapshot(this);
        }
    }
}
