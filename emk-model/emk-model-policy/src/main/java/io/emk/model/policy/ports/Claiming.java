package io.emk.model.policy.ports;

import io.emk.model.policy.ports.PortPlan.Outcome;
import io.emk.model.types.port.PortClaim;
import io.emk.model.types.port.PortRange;
import io.emk.model.types.port.PortService;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides one request. Each step returns a refusal, which discards the draft, or null to go on. */
final class Claiming {
    private final Draft draft;
    private final PortSnapshot snapshot;
    private final PortSettings settings;
    private final PortRequest request;

    Claiming(Draft draft, PortRequest request) {
        this.draft = draft;
        this.snapshot = draft.snapshot;
        this.settings = draft.settings;
        this.request = request;
    }

    PortPlan decide() {
        PortService existing = snapshot.service(request.service());
        if (existing != null && request.creates()) {
            return refuse("Service %s already exists, so nothing moves for it.".formatted(request.service()));
        }
        if (existing != null && !snapshot.isMember(existing)) {
            return refuse("Service %s is not in the group, so nothing moves for it.".formatted(request.service()));
        }
        for (int port : request.ports()) {
            PortPlan refusal = existing != null && existing.uses(port) ? null : claim(port);
            if (refusal != null) {
                return refusal;
            }
        }
        return new PortPlan(draft);
    }

    private @Nullable PortPlan claim(int port) {
        if (!settings.range().contains(port)) {
            return refuse(
                    "nodePort %d is outside the range %s. Choose one within it.".formatted(port, settings.range()));
        }
        List<PortService> users = snapshot.usersOf(port);
        if (users.size() > 1) {
            return busy(port);
        }
        PortClaim own = draft.find(port, claim -> claim.service().equals(request.service()));
        PortClaim pending = draft.pending(port);
        if (own != null && own.isParked()) {
            return users.isEmpty() && pending == null ? null : keepWaiting(own);
        }
        if (own != null) {
            draft.remove(own); // The same write, tried again.
        } else if (pending != null) {
            return busy(port);
        }
        if (users.isEmpty() && snapshot.isReserved(port) && draft.stack(port).isEmpty()) {
            return new PortPlan(
                    Outcome.RESERVED,
                    snapshot.ledger(),
                    "nodePort %d is kept for a Service outside your group. Choose another port.".formatted(port));
        }
        PortPlan refusal = users.isEmpty() ? null : moveAside(users.get(0), port);
        if (refusal == null) {
            draft.add(
                    draft.newClaim(port, request.service()).type(request.type()).build());
        }
        return refusal;
    }

    private @Nullable PortPlan keepWaiting(PortClaim own) {
        if (request.ports().contains(own.spare())) {
            return refuse("Service %s already waits for nodePort %d on %d. Name only one of the two."
                    .formatted(own.service(), own.port(), own.spare()));
        }
        draft.substitutes.put(own.port(), own.spare());
        draft.warnings.add("Service %s stays on nodePort %d, and gets %d back in its turn."
                .formatted(own.service(), own.spare(), own.port()));
        return null;
    }

    private @Nullable PortPlan moveAside(PortService holder, int port) {
        if (!snapshot.isMember(holder)) {
            return refuse("nodePort %d is in use outside your group. Choose another port.".formatted(port));
        }
        if (holder.healthCheckPort() == port) {
            return refuse("nodePort %d is the health-check port of Service %s, which cannot move. Choose another port."
                    .formatted(port, holder.id()));
        }
        if (holder.isPinned()) {
            return refuse("nodePort %d is held by Service %s, which is pinned. Unpin it or choose another port."
                    .formatted(port, holder.id()));
        }
        if (!isIdle(holder)) {
            return refuse("nodePort %d is held by Service %s, which has not been idle for %d s. Wait or choose another."
                    .formatted(port, holder.id(), settings.minIdle().toSeconds()));
        }
        // The holder may only be parked here. Then its claim is on another port, and it gets another spare.
        List<PortClaim> claims = draft.claimsOf(holder.id());
        PortClaim claim = claims.stream()
                .filter(candidate -> candidate.currentPort() == port)
                .findFirst()
                .orElse(null);
        if (claim == null) {
            return busy(port);
        }
        int spare = findSpare(claim, claims);
        if (spare == 0) {
            return refuse("nodePort %d is held by Service %s, and %s has no free port for it. Delete a Service first."
                    .formatted(port, holder.id(), settings.spareRange()));
        }
        draft.move(holder, claim, spare);
        return null;
    }

    private boolean isIdle(PortService holder) {
        return settings.minIdle().isZero()
                || Duration.between(holder.lastActive(), snapshot.now()).compareTo(settings.minIdle()) >= 0;
    }

    /** Returns a free port that nobody wants, or 0. */
    private int findSpare(PortClaim claim, List<PortClaim> claimsOfHolder) {
        Set<Integer> wanted = new HashSet<>(draft.ports());
        wanted.addAll(request.ports());
        draft.moves.forEach(move -> wanted.add(move.to()));
        // One target for two claims of a Service would leave it unclear which of them had moved.
        claimsOfHolder.stream().filter(other -> !other.equals(claim)).forEach(other -> wanted.addAll(other.targets()));
        // Earlier targets come first, which keeps the record short. The rest goes from the top, since people who
        // choose a port choose low ones.
        PortRange range = settings.spareRange();
        IntStream fromTheTop = IntStream.iterate(range.last(), range::contains, port -> port - 1);
        return IntStream.concat(claim.targets().stream().mapToInt(Integer::intValue), fromTheTop)
                .filter(port -> range.contains(port) && snapshot.canParkOn(port) && !wanted.contains(port))
                .findFirst()
                .orElse(0);
    }

    private PortPlan refuse(String reason) {
        return new PortPlan(Outcome.REFUSED, snapshot.ledger(), reason);
    }

    private PortPlan busy(int port) {
        return new PortPlan(
                Outcome.BUSY, snapshot.ledger(), "nodePort %d is changing hands. Try again.".formatted(port));
    }
}
