package io.emk.adapters.kubernetes.ports;

import io.emk.model.policy.ports.PortPlan;
import io.emk.model.policy.ports.PortPlan.Outcome;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What came of a call to a {@link PortKeeper}, over all the plans that it took.
 *
 * @param outcome {@code GRANTED} for success, {@code BUSY} if time ran out, or the kind of refusal
 * @param moves those of a successful call
 * @param substitutes see {@link PortPlan#substitutes}. Only an update can have any
 * @param messages what to tell the user: each move and warning, or why the call failed. None names another group's Service
 * @param repairAt see {@link PortPlan#repairAt}
 */
public record PortResult(
        Outcome outcome,
        List<PortPlan.Move> moves,
        Map<Integer, Integer> substitutes,
        List<String> messages,
        Optional<Instant> repairAt) {

    static final PortResult NOTHING_TO_DO =
            new PortResult(Outcome.GRANTED, List.of(), Map.of(), List.of(), Optional.empty());

    static PortResult of(PortPlan last, List<PortPlan.Move> moves) {
        if (last.outcome() != Outcome.GRANTED) {
            return failed(last.outcome(), last.reasons());
        }
        List<String> messages = Stream.concat(moves.stream().map(PortPlan.Move::toString), last.warnings().stream())
                .toList();
        return new PortResult(Outcome.GRANTED, List.copyOf(moves), last.substitutes(), messages, last.repairAt());
    }

    static PortResult failed(Outcome outcome, List<String> messages) {
        return new PortResult(outcome, List.of(), Map.of(), List.copyOf(messages), Optional.empty());
    }

    @Override
    public String toString() {
        return outcome + " " + messages;
    }
}
