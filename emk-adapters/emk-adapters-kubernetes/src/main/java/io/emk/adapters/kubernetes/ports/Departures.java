package io.emk.adapters.kubernetes.ports;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Changes;
import io.emk.adapters.kubernetes.internal.ports.PortServices;
import io.emk.model.types.port.PortClaim;
import io.emk.model.types.port.PortClaim.State;
import io.emk.model.types.port.PortLedger;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The last Service deleted from each port. One that is created and deleted between two snapshots is in neither, and
 * without this its claim would block the port as a failed create does.
 */
final class Departures {
    // A creation time is cut to the second, and comes from another clock.
    private static final Duration SLACK = Duration.ofSeconds(2);

    private record Stay(Instant created, Instant seenDeleted) {}

    private final Map<Integer, Stay> lastByPort = new ConcurrentHashMap<>();

    private Departures(SharedIndexInformer<Service> services, Clock clock) {
        Changes.listen(services, (before, after) -> {
            if (before != null && after == null) {
                Stay stay = new Stay(Instant.parse(before.getMetadata().getCreationTimestamp()), clock.instant());
                PortServices.portsOf(before).forEach(port -> lastByPort.put(port, stay));
            }
        });
    }

    /** Keepers are never closed, so they share one listener, which ends with the informers. */
    static Departures of(Informers informers, Clock clock) {
        return informers.shared(
                List.of(Departures.class, clock), () -> new Departures(informers.of(Service.class), clock));
    }

    /** Returns the ports on which a Service has come and gone since their pending claim. */
    List<Integer> usedBriefly(PortLedger ledger) {
        return ledger.claims().stream()
                .filter(claim -> claim.state() == State.PENDING && isFollowedByStay(claim))
                .map(PortClaim::port)
                .toList();
    }

    private boolean isFollowedByStay(PortClaim claim) {
        Stay stay = lastByPort.get(claim.port());
        return stay != null
                && stay.seenDeleted.isAfter(claim.since())
                && stay.created.plus(SLACK).isAfter(claim.since());
    }
}
