package io.emk.adapters.kubernetes.quota;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What each namespace of a pool can hold at most, against the pool's capacity and each parent's {@code max}. A quota is
 * written only if it is granted here.
 */
final class Ledger {
    /** The pool as a whole, or a parent. */
    private static final class Limit {
        final Resources most;
        Resources total = Resources.NONE;

        Limit(Resources most) {
            this.most = most;
        }

        boolean hasRoomFor(Resources more) {
            Resources free = most.minus(total);
            return most.names().stream().allMatch(it -> more.get(it) <= free.get(it));
        }
    }

    private final Limit pool;
    private final Function<String, List<Tenant>> parentsOf;
    private final Map<String, Limit> parents = new HashMap<>();
    private final Map<String, Resources> held = new HashMap<>();

    /** The function gives all the parents above a namespace. */
    Ledger(Resources capacity, Function<String, List<Tenant>> parentsOf) {
        this.pool = new Limit(capacity);
        this.parentsOf = parentsOf;
    }

    /** Records that a namespace can hold at least this much. */
    void hold(String namespace, Resources amounts) {
        Resources more = beyondHeld(namespace, amounts);
        limitsOn(namespace).forEach(limit -> limit.total = limit.total.plus(more));
        held.merge(namespace, amounts, Resources::max);
    }

    /** Records a quota unless it takes some total above its limit, or further above. */
    boolean grant(String namespace, Resources quota) {
        Resources more = beyondHeld(namespace, quota);
        boolean fits = limitsOn(namespace).allMatch(limit -> limit.hasRoomFor(more));
        if (fits) {
            hold(namespace, quota);
        }
        return fits;
    }

    private Stream<Limit> limitsOn(String namespace) {
        return Stream.concat(
                Stream.of(pool),
                parentsOf.apply(namespace).stream()
                        .map(it -> parents.computeIfAbsent(it.id(), id -> new Limit(it.max()))));
    }

    private Resources beyondHeld(String namespace, Resources amounts) {
        return amounts.minus(held.getOrDefault(namespace, Resources.NONE));
    }
}
