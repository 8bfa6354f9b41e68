package io.emk.adapters.kubernetes.ports;

import io.emk.model.policy.ports.PortPlan;
import io.emk.model.policy.ports.PortPlan.Outcome;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What came of a call to a {@link PortKeeper}, over all the plans that it took. Immutable. */
public final class PortResult {
    static final PortResult NOTHING_TO_DO = new PortResult(Outcome.GRANTED, List.of(), Map.of(), List.of(), null);

    private final Outcome outcome;
    private final List<PortPlan.Move> moves;
    private final Map<Integer, Integer> substitutes;
    private final List<String> messages;
    private final @Nullable Instant repairAt;

    private PortResult(
            Outcome outcome,
            List<PortPlan.Move> moves,
            Map<Integer, Integer> substitutes,
            List<String> messages,
            @Nullable Instant repairAt) {
        this.outcome = outcome;
        this.moves = List.copyOf(moves);
        this.substitutes = substitutes;
        this.messages = List.copyOf(messages);
        this.repairAt = repairAt;
    }

    static PortResult of(PortPlan last, List<PortPlan.Move> moves) {
        if (last.outcome() != Outcome.GRANTED) {
            return failed(last.outcome(), last.reasons());
        }
        List<String> messages = Stream.concat(moves.stream().map(PortPlan.Move::toString), last.warnings().stream())
                .toList();
        return new PortResult(
                Outcome.GRANTED,
                moves,
                last.substitutes(),
                messages,
                last.repairAt().orElse(null));
    }

    static PortResult failed(Outcome outcome, List<String> messages) {
        return new PortResult(outcome, List.of(), Map.of(), messages, null);
    }

    /** Returns {@code GRANTED} for success, {@code BUSY} if time ran out, or the kind of refusal. */
    public Outcome outcome() {
        return outcome;
    }

    /** Returns the moves of a successful call. */
    public List<PortPlan.Move> moves() {
        return moves;
    }

    /** Returns {@link PortPlan#substitutes}, which only an update can have. */
    public Map<Integer, Integer> substitutes() {
        return substitutes;
    }

    /** Returns what to tell the user: each move and warning, or why the call failed. None names another group's Service. */
    public List<String> messages() {
        return messages;
    }

    /** Returns {@link PortPlan#repairAt}. */
    public Optional<Instant> repairAt() {
        return Optional.ofNullable(repairAt);
    }

    @Override
    public String toString() {
        return outcome + " " + messages;
    }
}
