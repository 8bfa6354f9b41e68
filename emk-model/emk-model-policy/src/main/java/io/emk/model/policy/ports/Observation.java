package io.emk.model.policy.ports;

import io.emk.model.types.port.PortClaim;
import io.emk.model.types.port.PortClaim.State;
import io.emk.model.types.port.PortService;
import io.emk.model.types.port.ServiceId;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Brings the ledger into line with what the cluster shows. It moves nothing. Every decision starts with it. */
final class Observation {
    private final Draft draft;
    private final PortSnapshot snapshot;

    private Observation(Draft draft) {
        this.draft = draft;
        this.snapshot = draft.snapshot;
    }

    static Draft of(PortSnapshot snapshot, PortSettings settings) {
        Observation observation = new Observation(new Draft(snapshot, settings));
        observation.draft.ports().forEach(observation::updateStack);
        observation.adoptNewHolders();
        return observation.draft;
    }

    private void updateStack(int port) {
        List<PortService> users = snapshot.usersOf(port);
        if (users.size() > 1) {
            return;
        }
        for (PortClaim claim : draft.stack(port)) {
            if (claim.state() == State.PENDING) {
                updatePending(claim, !users.isEmpty() && !wasOn(port, users.get(0)));
            } else {
                update(claim, !users.isEmpty() || snapshot.wasUsedBriefly(port));
            }
        }
    }

    private boolean wasOn(int port, PortService service) {
        return snapshot.ledger().claims().stream()
                .anyMatch(claim -> claim.currentPort() == port && owns(service, claim));
    }

    private void updatePending(PortClaim claim, boolean changedHands) {
        // A time in the future counts too, or a writer with a fast clock could block the port for long.
        Duration age = Duration.between(claim.since(), snapshot.now()).abs();
        if (changedHands) {
            // Whoever has the port is adopted below. The claim cannot tell: a create has no UID, and may have no name.
            draft.remove(claim);
        } else if (age.compareTo(draft.lifetime(claim)) >= 0) {
            draft.remove(claim);
            draft.reasons.add(
                    "The claim of Service %s on nodePort %d has expired.".formatted(claim.service(), claim.port()));
        }
    }

    private void update(PortClaim claim, boolean portIsTaken) {
        PortService service = snapshot.service(claim.service());
        if (service == null || !owns(service, claim)) {
            draft.remove(claim);
            draft.reasons.add("Service %s no longer claims nodePort %d.".formatted(claim.service(), claim.port()));
            return;
        }
        int seenOn = locate(service, claim);
        if (seenOn == 0 || (seenOn == claim.port() && !snapshot.isMember(service))) {
            draft.remove(claim);
            String words = claim.isParked() && seenOn == 0
                    ? "Service %s was edited off its spare port, so it no longer waits for nodePort %d."
                    : "Service %s no longer claims nodePort %d.";
            draft.reasons.add(words.formatted(claim.service(), claim.port()));
            return;
        }
        State state = seenOn == claim.port()
                ? State.HOLDING
                : portIsTaken || claim.state() == State.WAITING ? State.WAITING : State.YIELDED;
        // A Service that has changed port has a new version, which voids every move that was planned before.
        List<Integer> targets = seenOn != claim.currentPort()
                ? List.of()
                : claim.targets().stream()
                        .filter(target -> target == claim.port() ? !portIsTaken : !service.uses(target))
                        .toList();
        draft.replace(
                claim,
                claim.toBuilder()
                        .state(state)
                        .spare(state == State.HOLDING ? 0 : seenOn)
                        .targets(targets)
                        .type(service.type())
                        .since(state == claim.state() ? claim.since() : snapshot.now()));
    }

    /** Returns the port that the Service is on for this claim, or 0 if its user has taken it elsewhere. */
    private static int locate(PortService service, PortClaim claim) {
        if (service.uses(claim.port())) {
            return claim.port();
        }
        if (service.nodePorts().contains(claim.spare())) {
            return claim.spare();
        }
        return claim.targets().stream()
                .filter(service::mayHaveBeenMovedTo)
                .findFirst()
                .orElse(0);
    }

    private static boolean owns(PortService service, PortClaim claim) {
        return service.id().equals(claim.service())
                && service.uid().equals(claim.uid().orElse(null));
    }

    private void adoptNewHolders() {
        Set<Map.Entry<ServiceId, Integer>> accountedFor = new HashSet<>();
        for (PortClaim claim : draft.claims()) {
            accountedFor.add(Map.entry(claim.service(), claim.currentPort()));
            claim.targets().forEach(target -> accountedFor.add(Map.entry(claim.service(), target)));
        }
        for (PortService service : snapshot.services()) {
            if (!snapshot.isMember(service)) {
                continue;
            }
            for (int port : service.allPorts()) {
                if (snapshot.usersOf(port).size() == 1 && !accountedFor.contains(Map.entry(service.id(), port))) {
                    draft.add(draft.newClaim(port, service.id())
                            .state(State.HOLDING)
                            .uid(service.uid())
                            .type(service.type())
                            .build());
                }
            }
        }
    }
}
