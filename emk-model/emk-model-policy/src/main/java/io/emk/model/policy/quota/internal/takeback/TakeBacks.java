package io.emk.model.policy.quota.internal.takeback;

import io.emk.model.policy.quota.internal.History;
import io.emk.model.policy.quota.internal.History.Hold;
import io.emk.model.policy.quota.internal.History.Past;
import io.emk.model.policy.quota.internal.divide.Allotment;
import io.emk.model.policy.quota.internal.divide.Division;
import io.emk.model.policy.quota.internal.settle.Settlement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The result of the fifth stage.
 *
 * @param victims in the order in which to evict them
 * @param owed the room that each claimant is to get from them, and from pods that are leaving already
 * @param leftToVictims the most that may be held for each leaf that gives that room, by resource
 * @param obstacles what stands in the way of each leaf's claim, as sentences
 * @param dueAt when the passing of time alone could next allow an eviction, in epoch milliseconds
 */
public record TakeBacks(
        Settlement settlement,
        List<Victim> victims,
        List<Hold> owed,
        Map<Integer, long[]> leftToVictims,
        Map<Integer, Set<String>> obstacles,
        long dueAt) {
    public static TakeBacks of(Settlement settlement) {
        Division division = settlement.division();
        boolean anyClaim = division.pool().rules.evicts()
                && !division.claims().waiting().leaves().isEmpty()
                && division.byResource().stream().anyMatch(Allotment::isShort);
        return anyClaim
                ? new Claimants(settlement).serve()
                : new TakeBacks(settlement, List.of(), List.of(), Map.of(), Map.of(), Long.MAX_VALUE);
    }

    /** Returns the history for the next cycle, once this many of the evictions have been made. */
    public History historyAfter(int evictions) {
        History history = settlement.division().history();
        if (evictions == 0 && owed.isEmpty()) {
            return history;
        }
        // Only the highest claim of a leaf matters, and it is made anew in each cycle.
        List<Hold> holds = Stream.concat(
                        history.holds().stream()
                                .filter(hold -> !hold.isTakenBack()
                                        || owed.stream()
                                                .noneMatch(newer -> newer.row() == hold.row()
                                                        && newer.resource().equals(hold.resource())
                                                        && newer.level() >= hold.level())),
                        owed.stream())
                .toList();
        List<Long> times = new ArrayList<>(history.evictions());
        times.addAll(Collections.nCopies(evictions, history.at().toEpochMilli()));
        return new History(
                history.at(),
                history.keys(),
                history.averageShare(),
                history.blockedSince(),
                IntStream.range(0, history.resources().size())
                        .mapToObj(r -> withoutForfeits(history.resources().get(r), r))
                        .toList(),
                holds,
                times);
    }

    /** What a service frees is held for it up to its share, which must not include what was taken from it. */
    private Past withoutForfeits(Past past, int r) {
        long[] share = past.share().clone();
        leftToVictims.forEach((leaf, left) -> share[leaf] = Math.min(share[leaf], left[r]));
        return new Past(past.resource(), past.used(), past.service(), share, past.reserve());
    }
}
