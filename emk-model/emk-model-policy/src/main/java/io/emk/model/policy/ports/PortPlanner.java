package io.emk.model.policy.ports;

import io.emk.model.policy.ports.PortSettings.RestoreOrder;
import io.emk.model.types.port.PortClaim;
import io.emk.model.types.port.PortClaim.State;
import io.emk.model.types.port.PortService;
import io.emk.model.types.port.ServiceId;
import java.util.Comparator;
import java.util.List;

/**
 * The three decisions of the NodePort ledger: {@link #claim}, {@link #release} and the repair, {@link #plan}. They do
 * no I/O, and the same snapshot always gives the same plan. Immutable and thread-safe.
 *
 * <p>After Kondo, Hirao and Kushida, who resolve duplicate ports by the order in which Services were created.
 */
public final class PortPlanner {
    private final PortSettings settings;

    /** Creates a planner. */
    public PortPlanner(PortSettings settings) {
        this.settings = settings;
    }

    /**
     * Plans to free every port of a request by a Service of the snapshot's group, or none. A holder moves to a spare
     * port only if it is of that group, not pinned and idle for long enough, and never off its health-check port. The
     * ports then stay free for the request for {@link PortSettings#undoAfter}.
     */
    public PortPlan claim(PortSnapshot snapshot, PortRequest request) {
        return new Claiming(Observation.of(snapshot, settings), request).decide();
    }

    /**
     * Plans a repair after a Service was deleted or its write failed. Unlike {@link #plan}, it does not wait for that
     * Service's pending claims to expire. Whatever the Service still has in the snapshot, it keeps.
     */
    public PortPlan release(PortSnapshot snapshot, ServiceId service) {
        Draft draft = Observation.of(snapshot, settings);
        draft.claimsOf(service).stream()
                .filter(claim -> claim.state() == State.PENDING)
                .forEach(draft::remove);
        return restoreFreePorts(draft);
    }

    /**
     * Plans a repair: drops the claims of Services that have gone or were edited off their ports, records new holders,
     * and gives each free port to the next Service in line. Repeating it soon gives a plan with no changes.
     */
    public PortPlan plan(PortSnapshot snapshot) {
        return restoreFreePorts(Observation.of(snapshot, settings));
    }

    private PortPlan restoreFreePorts(Draft draft) {
        for (int port : draft.ports()) {
            if (draft.snapshot.usersOf(port).isEmpty() && draft.pending(port) == null) {
                restore(draft, port);
            }
        }
        return new PortPlan(draft);
    }

    private void restore(Draft draft, int port) {
        for (PortClaim claim : inLine(draft.stack(port))) {
            PortService service = draft.snapshot.service(claim.service());
            if (service == null || service.isTerminating()) {
                continue;
            }
            if (!service.isPinned() && draft.snapshot.isMember(service)) {
                draft.move(service, claim, port);
                return;
            }
            draft.warnings.add("Service %s stays on nodePort %d though %d is free: %s."
                    .formatted(
                            service.id(),
                            claim.spare(),
                            port,
                            service.isPinned() ? "it is pinned" : "its namespace has left the group"));
        }
    }

    // A move made for a write that then failed is undone, whatever the order for ports that were really given up.
    private List<PortClaim> inLine(List<PortClaim> stack) {
        Comparator<PortClaim> oldestFirst = Comparator.comparingLong(PortClaim::order);
        return stack.stream()
                .sorted(Comparator.comparing((PortClaim claim) -> claim.state() != State.YIELDED)
                        .thenComparing(
                                settings.restoreOrder() == RestoreOrder.OLDEST ? oldestFirst : oldestFirst.reversed()))
                .toList();
    }
}
