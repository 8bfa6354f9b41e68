package io.emk.adapters.kubernetes.ports;

import io.emk.adapters.kubernetes.internal.ports.PortServices;
import io.emk.model.types.port.PortClaim;
import io.emk.model.types.port.PortClaim.State;
import io.emk.model.types.port.PortLedger;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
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
final class Departures implements ResourceEventHandler<Service> {
    // A creation time is cut to the second, and comes from another clock.
    private static final Duration SLACK = Duration.ofSeconds(2);

    private record Stay(Instant created, Instant seenDeleted) {}

    private final Map<Integer, Stay> lastByPort = new ConcurrentHashMap<>();
    private final Clock clock;

    Departures(Clock clock) {
        this.clock = clock;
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

    @Override
    public void onDelete(Service service, boolean finalStateUnknown) {
        Stay stay = new Stay(Instant.parse(service.getMetadata().getCreationTimestamp()), clock.instant());
        PortServices.portsOf(service).forEach(port -> lastByPort.put(port, stay));
    }

    @Override
    public void onAdd(Service service) {}

    @Override
    public void onUpdate(Service before, Service after) {}
}
