package io.emk.model.policy.ports;

import io.emk.model.types.port.PortClaim;
import io.emk.model.types.port.PortClaim.State;
import io.emk.model.types.port.PortLedger;
import io.emk.model.types.port.PortService;
import io.emk.model.types.port.ServiceId;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A plan in the making: a working copy of the ledger, with the moves and words so far. */
final class Draft {
    // Not zero, since the Service that came and went may have been the one before, reported late.
    private static final Duration LIFETIME_IF_SERVED = Duration.ofSeconds(1);

    final PortSnapshot snapshot;
    final PortSettings settings;
    final List<PortPlan.Move> moves = new ArrayList<>();
    final Map<Integer, Integer> substitutes = new HashMap<>();
    final List<String> reasons = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();

    private final SortedMap<Integer, List<PortClaim>> stacks = new TreeMap<>();

    Draft(PortSnapshot snapshot, PortSettings settings) {
        this.snapshot = snapshot;
        this.settings = settings;
        snapshot.ledger().claims().forEach(this::add);
    }

    List<PortClaim> claims() {
        return stacks.values().stream().flatMap(List::stream).toList();
    }

    List<PortClaim> claimsOf(ServiceId service) {
        return claims().stream()
                .filter(claim -> claim.service().equals(service))
                .toList();
    }

    List<Integer> ports() {
        return List.copyOf(stacks.keySet());
    }

    /** Oldest first. */
    List<PortClaim> stack(int port) {
        return List.copyOf(stacks.getOrDefault(port, List.of()));
    }

    @Nullable
    PortClaim find(int port, Predicate<PortClaim> wanted) {
        return stack(port).stream().filter(wanted).findFirst().orElse(null);
    }

    @Nullable
    PortClaim pending(int port) {
        return find(port, claim -> claim.state() == State.PENDING);
    }

    /** Starts a claim that goes on top of its stack. */
    PortClaim.Builder newClaim(int port, ServiceId service) {
        List<PortClaim> stack = stack(port);
        return PortClaim.builder(port, service)
                .order(stack.isEmpty() ? 1 : stack.get(stack.size() - 1).order() + 1)
                .since(snapshot.now());
    }

    void add(PortClaim claim) {
        stacks.computeIfAbsent(claim.port(), unused -> new ArrayList<>()).add(claim);
    }

    void replace(PortClaim claim, PortClaim.Builder changed) {
        stacks.getOrDefault(claim.port(), List.of()).replaceAll(old -> old.equals(claim) ? changed.build() : old);
    }

    void remove(PortClaim claim) {
        stacks.computeIfPresent(claim.port(), (port, stack) -> stack.remove(claim) && stack.isEmpty() ? null : stack);
    }

    /** Plans a move and records it. Earlier targets stay, since a slow process may yet carry out their moves. */
    void move(PortService service, PortClaim claim, int to) {
        List<Integer> targets = new ArrayList<>(claim.targets());
        targets.add(to);
        replace(claim, claim.toBuilder().targets(targets));
        PortPlan.Move move = new PortPlan.Move(service, claim.port(), claim.currentPort(), to);
        moves.add(move);
        reasons.add(move.toString());
    }

    Duration lifetime(PortClaim pending) {
        return snapshot.wasUsedBriefly(pending.port()) && LIFETIME_IF_SERVED.compareTo(settings.undoAfter()) < 0
                ? LIFETIME_IF_SERVED
                : settings.undoAfter();
    }

    @Nullable
    Instant firstExpiry() {
        return claims().stream()
                .filter(claim -> claim.state() == State.PENDING)
                .map(claim -> claim.since().plus(lifetime(claim)))
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    PortLedger toLedger() {
        return snapshot.ledger().withClaims(claims());
    }
}
