package io.emk.model.policy.quota;

import io.emk.model.policy.quota.QuotaReason.Bound;
import io.emk.model.types.Quantities;

/** Reads, from the columns of an allocation, what bound one tenant's target for one resource. */
final class Reasons {
    private final Allocation allocation;
    private final Demands demands;
    private final Shares shares;
    private final int i;
    private final long target;
    private final Bound bound;

    Reasons(Allocation allocation, int resource, int tenant) {
        this.allocation = allocation;
        demands = allocation.demands[resource];
        shares = allocation.shares[resource];
        i = tenant;
        target = shares.target[i];
        bound = findBound();
    }

    private Bound findBound() {
        long used = demands.used[i];
        long min = demands.min[i];
        if (!allocation.isFairShare()) {
            return Bound.SCORE;
        } else if (allocation.isFrozen(i) && !isGroup()) {
            return Bound.FROZEN;
        } else if (target < used) {
            return Bound.ATTRITION;
        } else if (target >= demands.max[i]) {
            return used > demands.max[i] ? Bound.USE : Bound.CEILING;
        } else if (target < min && !isGroup()) {
            return Bound.SHRUNK_FLOOR;
        } else if (target > shares.firm[i] && target > demands.wanted(i)) {
            return Bound.HEADROOM;
        } else if (target == used && used > min && (used < demands.wanted(i) || used > demands.request[i])) {
            return Bound.USE;
        } else if (target == min && min > 0 && min != demands.request[i]) {
            return Bound.FLOOR;
        } else if (isGroup() || target < demands.wanted(i)) {
            return fullParent() == TenantTree.POOL ? Bound.SHARE : Bound.PARENT_CEILING;
        }
        return demands.live[i] > demands.request[i] ? Bound.LIVE_DEMAND : Bound.REQUEST;
    }

    QuotaReason reason() {
        return new QuotaReason(demands.resource, bound, demands.resource + ": " + why());
    }

    private String why() {
        String amount = quantity(target);
        return switch (bound) {
            case HEADROOM ->
                shares.firm[i] == 0
                        ? amount + " of headroom, from what nobody asked for"
                        : "%s for its %s, and %s of headroom"
                                .formatted(quantity(shares.firm[i]), wantedAs(), quantity(target - shares.firm[i]));
            case REQUEST ->
                target == 0 ? "it asks for none, and none is left over" : "its request of " + amount + " is met";
            case LIVE_DEMAND -> "its live demand of " + amount + " is met";
            case FLOOR -> "at its min of " + amount + ", with no capacity left for more";
            case SHRUNK_FLOOR ->
                "its min of " + quantity(demands.min[i]) + " is shrunk to " + amount + ", as the floors do not fit";
            case CEILING -> "at its max of " + quantity(demands.max[i]);
            case PARENT_CEILING ->
                "%s is its share of the max of %s that parent '%s' has"
                        .formatted(amount, quantity(demands.max[fullParent()]), allocation.snapshot.ids[fullParent()]);
            case SHARE ->
                isGroup()
                        ? amount + " is its children's share of the capacity"
                        : "%s is its fair share of the capacity, short of its %s of %s"
                                .formatted(amount, wantedAs(), quantity(demands.wanted(i)));
            case USE -> "held at its use of " + amount + ", " + whyNoMoreThanUse();
            case ATTRITION ->
                "%s is its share; it uses %s, and the excess will not be replaced"
                        .formatted(amount, quantity(demands.used[i]));
            case FROZEN -> "left at " + amount + ", as its quota cannot be written now";
            case SCORE -> "its score times " + quantity(demands.capacity);
        };
    }

    private String whyNoMoreThanUse() {
        if (target > demands.max[i]) {
            return "which is over its max of " + quantity(demands.max[i]);
        } else if (target >= demands.wanted(i)) {
            return "with no capacity left for more";
        }
        return allocation.isBlocked(i) ? "as its share has no room for its next pod" : "which is over its share";
    }

    /** Returns what would raise the target. */
    String remedy() {
        String resource = demands.resource;
        String standing = "a larger weight or score";
        return switch (bound) {
            case HEADROOM -> "a request or min above " + quantity(target) + ", more pods, or " + standing;
            case REQUEST, LIVE_DEMAND -> "a request or min above " + quantity(target) + ", or more pods";
            case CEILING -> "a larger max";
            case PARENT_CEILING ->
                "a larger max for '%s', or %s than its siblings'"
                        .formatted(allocation.snapshot.ids[fullParent()], standing);
            case SHRUNK_FLOOR -> "more " + resource + " in the pool or under its parent, or lower floors for others";
            case USE, FLOOR, SHARE, ATTRITION ->
                target >= demands.max[i]
                        ? "a larger max"
                        : "more " + resource + " in the pool, a larger min, " + standing + ", or less use by others";
            case FROZEN -> "mending whatever stops its quota from being written";
            case SCORE -> "a higher score, or a larger scoreScale";
        };
    }

    private String wantedAs() {
        if (isGroup()) {
            return "children";
        } else if (demands.min[i] > Math.max(demands.live[i], demands.request[i])) {
            return "min";
        }
        return demands.live[i] > demands.request[i] ? "live demand" : "request";
    }

    private int fullParent() {
        TenantTree tree = allocation.snapshot.tree;
        int group = tree.parentOf(i);
        while (group != TenantTree.POOL && shares.target[group] < demands.max[group]) {
            group = tree.parentOf(group);
        }
        return group;
    }

    private boolean isGroup() {
        return allocation.snapshot.tree.isGroup(i);
    }

    private String quantity(long amount) {
        return Quantities.format(demands.resource, amount);
    }
}
