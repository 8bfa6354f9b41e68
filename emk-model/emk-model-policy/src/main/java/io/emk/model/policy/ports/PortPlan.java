package io.emk.model.policy.ports;

import io.emk.model.policy.Plan;
import io.emk.model.policy.internal.PlanText;
import io.emk.model.types.port.PortLedger;
import io.emk.model.types.port.PortService;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What to record and whom to move. Immutable.
 *
 * <p>To apply a plan, save {@link #after} and, only if that succeeds, make the {@link #moves}. A crash at any point is
 * put right by the next repair. No text in a plan names a Service of another group.
 */
public final class PortPlan implements Plan {
    /** The answer to a claim. Any but {@link #GRANTED} comes with no changes. */
    public enum Outcome {
        /** The write can go ahead once the plan is applied. Also the outcome of every release and repair. */
        GRANTED,

        /** Another request for one of the ports is in flight. Ask again shortly. */
        BUSY,

        /** A port cannot be freed, so the API server will refuse the write. */
        REFUSED,

        /** A port is free, but about to go back to another group. The API server would not refuse the write. */
        RESERVED
    }

    private final Outcome outcome;
    private final PortLedger before;
    private final PortLedger after;
    private final List<Move> moves;
    private final Map<Integer, Integer> substitutes;
    private final List<String> reasons;
    private final List<String> warnings;
    private final @Nullable Instant repairAt;

    PortPlan(Draft draft) {
        outcome = Outcome.GRANTED;
        before = draft.snapshot.ledger();
        after = draft.toLedger();
        moves = List.copyOf(draft.moves);
        substitutes = Map.copyOf(draft.substitutes);
        reasons = List.copyOf(draft.reasons);
        warnings = List.copyOf(draft.warnings);
        repairAt = draft.firstExpiry();
    }

    PortPlan(Outcome outcome, PortLedger unchanged, String reason) {
        this.outcome = outcome;
        before = unchanged;
        after = unchanged;
        moves = List.of();
        substitutes = Map.of();
        reasons = List.of(reason);
        warnings = List.of();
        repairAt = null;
    }

    /** Returns the answer to the claim. */
    public Outcome outcome() {
        return outcome;
    }

    /** Returns the ledger as it was read. */
    public PortLedger before() {
        return before;
    }

    /** Returns the ledger to save, which has the version of {@link #before} and records every move as a target. */
    public PortLedger after() {
        return after;
    }

    /** Returns the moves. Those of one Service belong in one write; otherwise their order does not matter. */
    public List<Move> moves() {
        return moves;
    }

    @Override
    public boolean hasChanges() {
        return !moves.isEmpty() || !after.equals(before);
    }

    /**
     * Returns, for each requested port that the Service already waits for, the spare port that the write must name in
     * its place. Applying an old manifest again thus neither fails nor jumps the queue.
     */
    public Map<Integer, Integer> substitutes() {
        return substitutes;
    }

    /** Returns a sentence for each change, or the cause of a refusal and a way out. */
    @Override
    public List<String> reasons() {
        return reasons;
    }

    /** Returns a sentence for each Service that stays on a spare port against expectation. */
    @Override
    public List<String> warnings() {
        return warnings;
    }

    /** Returns when the first pending claim expires, and so when a repair is due even if nothing else happens. */
    public Optional<Instant> repairAt() {
        return Optional.ofNullable(repairAt);
    }

    @Override
    public String toString() {
        String answer = outcome.name().toLowerCase(Locale.ROOT);
        return PlanText.line("Ports: " + answer + (hasChanges() ? "" : ", no change"), reasons, warnings);
    }

    /**
     * A change of one node port number in one Service. Every entry with that number moves, whatever its protocol.
     *
     * @param service the Service as it was read; the move is void if its version has changed
     * @param claimed the port that the Service asked for
     * @param from the port before
     * @param to the port after
     */
    public record Move(PortService service, int claimed, int from, int to) {
        /** Returns whether the move gives the Service the port that it asked for. */
        public boolean restores() {
            return to == claimed;
        }

        /** Returns a sentence for the Service's group to read. */
        @Override
        public String toString() {
            return restores()
                    ? "Service %s moves back from nodePort %d to %d.".formatted(service.id(), from, to)
                    : "Service %s moves from nodePort %d to %d, and gets %d back in its turn."
                            .formatted(service.id(), from, to, claimed);
        }
    }
}
