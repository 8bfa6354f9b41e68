package io.emk.model.policy.quota;

import io.emk.model.policy.quota.Hysteresis.Move;
import io.emk.model.policy.quota.QuotaChange.Kind;
import io.emk.model.types.Resources;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Chooses the writes that move quotas towards their targets, within the budget. Each increase is paid for by free room
 * or by named decreases, so the writes are safe in any order that keeps to those names.
 */
final class Transition {
    // A donor gives more than its excess only when many like it would be needed otherwise.
    private static final int MANY_DONORS = 8;

    private final Allocation allocation;
    private final Demands[] demands;
    private final Hysteresis hysteresis;
    private final Rooms[] rooms;

    /** Each quota once the writes chosen so far are done. */
    private final long[][] next;

    private final boolean[][] toRaise;
    private final BitSet lowered = new BitSet();
    private final BitSet raised = new BitSet();
    private final List<Raise> raises = new ArrayList<>();
    private int budget;
    private int deferred;

    private record Raise(int tenant, List<String> confirmFirst) {}

    Transition(Allocation allocation) {
        this.allocation = allocation;
        demands = allocation.demands;
        hysteresis = new Hysteresis(allocation);
        budget = allocation.settings.writeBudget();
        rooms = new Rooms[demands.length];
        next = new long[demands.length][];
        toRaise = new boolean[demands.length][allocation.snapshot.size()];
        for (int r = 0; r < demands.length; r++) {
            rooms[r] = new Rooms(allocation, demands[r]);
            next[r] = demands[r].quota.clone();
        }
        if (demands.length > 0) {
            chooseWrites();
        }
    }

    private void chooseWrites() {
        BitSet toLower = new BitSet();
        BitSet optional = new BitSet();
        BitSet pressing = new BitSet();
        for (int r = 0; r < demands.length; r++) {
            classify(r, pressing, toLower, optional);
        }
        optional.andNot(pressing);
        endOvercommitment();
        pressing.stream()
                .boxed()
                .sorted(Comparator.comparingLong(i -> allocation.state.blockedSince[i]))
                .forEach(this::raise);
        toLower.stream().forEach(this::lowerExcess);
        optional.stream().forEach(this::raise);
    }

    private void classify(int r, BitSet pressing, BitSet toLower, BitSet optional) {
        int[] leaves = allocation.snapshot.tree.leaves;
        for (int i : leaves) {
            long pendingDecrease = demands[r].occupied[i] - held(r, i);
            if (pendingDecrease > 0 && !allocation.isFrozen(i)) {
                promise(r, i, pendingDecrease);
            }
        }
        for (int i : leaves) {
            if (allocation.isFrozen(i)) {
                continue;
            }
            Move move = hysteresis.move(r, i);
            if (move == Move.LOWER) {
                toLower.set(i);
            } else if (move != Move.STAY) {
                toRaise[r][i] = true;
                (move == Move.RAISE_NOW ? pressing : optional).set(i);
            }
            if (allocation.limitsOtherResources(i)) {
                optional.set(i);
            }
        }
    }

    private void endOvercommitment() {
        for (int r = 0; r < demands.length; r++) {
            for (Room room : rooms[r].all()) {
                if (room.isOvercommitted() && !findRoom(r, room, 0) && budget == 0) {
                    deferred++;
                }
            }
        }
    }

    private void raise(int i) {
        for (int r = 0; r < demands.length; r++) {
            for (Room room : rooms[r].above(i)) {
                long amount = furtherRoom(r, i);
                if (amount > 0 && (room.isOvercommitted() || !findRoom(r, room, amount))) {
                    deferred++;
                    return;
                }
            }
        }
        if (budget == 0) {
            deferred++;
            return;
        }
        budget--;
        List<String> confirmFirst = new ArrayList<>();
        for (int r = 0; r < demands.length; r++) {
            for (Room room : rooms[r].above(i)) {
                room.take(furtherRoom(r, i), donor -> confirmFirst.add(allocation.snapshot.ids[donor]));
            }
            if (toRaise[r][i]) {
                next[r][i] = allocation.shares[r].target[i];
            }
        }
        raised.set(i);
        raises.add(new Raise(
                i,
                confirmFirst.size() < 2
                        ? confirmFirst
                        : confirmFirst.stream().distinct().toList()));
    }

    /** Lowers the quotas that are furthest above their targets until the amount is there, or the budget is gone. */
    private boolean findRoom(int r, Room room, long amount) {
        for (long missing = room.shortfall(amount); missing > 0; missing = room.shortfall(amount)) {
            int donor = budget == 0 ? -1 : room.nextDonor(i -> spare(r, i));
            if (donor < 0) {
                return false;
            }
            long spare = spare(r, donor);
            if (spare > 0) {
                boolean deeper = !room.isOvercommitted() && missing / MANY_DONORS > spare;
                lower(r, donor, deeper ? hysteresis.lowestQuiet(r, donor) : allocation.shares[r].target[donor]);
            }
        }
        return true;
    }

    private void lowerExcess(int i) {
        if (budget == 0 && !lowered.get(i)) {
            deferred++;
            return;
        }
        for (int r = 0; r < demands.length; r++) {
            if (hysteresis.move(r, i) == Move.LOWER) {
                lower(r, i, Math.min(next[r][i], allocation.shares[r].target[i]));
            }
        }
    }

    private void lower(int r, int i, long quota) {
        if (!lowered.get(i)) {
            lowered.set(i);
            budget--;
        }
        long before = held(r, i);
        next[r][i] = quota;
        promise(r, i, before - held(r, i));
    }

    private void promise(int r, int donor, long amount) {
        for (Room room : rooms[r].above(donor)) {
            room.promise(donor, amount);
        }
    }

    private long held(int r, int i) {
        return Math.max(demands[r].used[i], next[r][i]);
    }

    private long spare(int r, int i) {
        long kept = Math.max(demands[r].used[i], allocation.shares[r].target[i]);
        return allocation.isFrozen(i) ? 0 : held(r, i) - kept;
    }

    private long furtherRoom(int r, int i) {
        return toRaise[r][i] ? Math.max(0, allocation.shares[r].target[i] - held(r, i)) : 0;
    }

    /** Returns the decreases, then the increases. */
    List<QuotaChange> changes() {
        List<QuotaChange> decreases = new ArrayList<>();
        List<QuotaChange> increases = new ArrayList<>(raises.size());
        lowered.stream().forEach(i -> decreases.add(change(i, Kind.DECREASE, written(i), afterDecrease(i), List.of())));
        for (Raise raise : raises) {
            int i = raise.tenant();
            Optional<Resources> before = lowered.get(i) ? Optional.of(afterDecrease(i)) : written(i);
            Resources after = allocation.amounts(r -> next[r][i]);
            if (before.isEmpty() && after.fitsIn(allocation.snapshot.observations[i].used())) {
                decreases.add(change(i, Kind.DECREASE, before, after, List.of()));
            } else {
                increases.add(change(i, Kind.INCREASE, before, after, raise.confirmFirst()));
            }
        }
        decreases.addAll(increases);
        return List.copyOf(decreases);
    }

    private QuotaChange change(int i, Kind kind, Optional<Resources> before, Resources after, List<String> first) {
        return new QuotaChange(allocation.snapshot.tenants[i], kind, before, after, first);
    }

    private Optional<Resources> written(int i) {
        return allocation.snapshot.observations[i].quota();
    }

    private Resources afterDecrease(int i) {
        Resources after = written(i).orElseThrow();
        for (int r = 0; r < demands.length; r++) {
            if (next[r][i] < demands[r].quota[i]) {
                after = after.with(demands[r].resource, next[r][i]);
            }
        }
        return after;
    }

    /** Returns a tenant's quota once all the writes are done. */
    Optional<Resources> afterPlan(int i) {
        if (raised.get(i)) {
            return Optional.of(allocation.amounts(r -> next[r][i]));
        }
        return lowered.get(i) ? Optional.of(afterDecrease(i)) : written(i);
    }

    int deferred() {
        return deferred;
    }
}
