package io.emk.model.policy.quota.internal.explain;

import io.emk.model.policy.internal.Amounts;
import io.emk.model.policy.quota.internal.Column;
import io.emk.model.policy.quota.internal.Rows;
import io.emk.model.policy.quota.internal.Tree;
import io.emk.model.policy.quota.internal.claim.Claim;
import io.emk.model.policy.quota.internal.divide.Allotment;
import io.emk.model.policy.quota.internal.divide.Division;

/**
 * What bound one row's target for one resource.
 *
 * @param wanted the most of what the row uses, is guaranteed, needs now or asks for, within its ceiling
 * @param live its live demand as it was seen, before any limit
 */
public record Reason(Division division, int r, int row, long live, long wanted) {
    public static Reason of(Division division, int r, int row) {
        Column column = division.pool().columns[r];
        Claim claim = division.claims().of(r);
        Rows rows = division.pool().rows;
        long live =
                Math.max(rows.isParent(row) ? 0 : rows.seen(row).liveDemand().get(column.resource), claim.live()[row]);
        long used = rows.isParent(row) ? 0 : column.used[row];
        return new Reason(
                division,
                r,
                row,
                live,
                Amounts.clamp(
                        Math.max(live, column.request[row]), Math.max(used, column.min[row]), claim.ceiling()[row]));
    }

    public Limit limit() {
        Column column = column();
        Claim claim = division.claims().of(r);
        Allotment allotment = division.of(r);
        long target = target();
        long used = isParent() ? 0 : column.used[row];
        long min = column.min[row];
        if (!division.pool().rules.fairShare()) {
            return Limit.SCORE;
        } else if (division.pool().frozen[row]) {
            return Limit.FROZEN;
        } else if (target < used) {
            return Limit.ATTRITION;
        } else if (target >= claim.ceiling()[row]) {
            return used > claim.ceiling()[row]
                    ? Limit.USE
                    : claim.ceiling()[row] < column.max[row] ? Limit.OTHER_QUOTA : Limit.CEILING;
        } else if (target < claim.floor()[row] && !isParent()) {
            return Limit.SHRUNK_FLOOR;
        } else if (target > allotment.firm()[row] && target > wanted) {
            return Limit.HEADROOM;
        } else if (target < allotment.share()[row] && !isParent()) {
            return Limit.SAVING;
        } else if (target == claim.held()[row] && target > Math.max(min, column.request[row])) {
            return Limit.HOLD_DOWN;
        } else if (target == used && used > min && (used < wanted || used > column.request[row])) {
            return Limit.USE;
        } else if (target == min && min > 0 && min != column.request[row]) {
            return Limit.FLOOR;
        } else if (isParent() || target < wanted) {
            return fullParent() == Tree.POOL ? Limit.SHARE : Limit.PARENT_CEILING;
        }
        return live > column.request[row] ? Limit.LIVE_DEMAND : Limit.REQUEST;
    }

    /** Returns a sentence that starts with the resource. */
    public String text() {
        Column column = column();
        long firm = division.of(r).firm()[row];
        String amount = column.format(target());
        return column.resource + ": "
                + switch (limit()) {
                    case HEADROOM ->
                        firm == 0
                                ? amount + " of headroom, from what nobody asked for"
                                : "%s for its %s, and %s of headroom"
                                        .formatted(column.format(firm), wantedAs(), column.format(target() - firm));
                    case REQUEST ->
                        target() == 0
                                ? "it asks for none, and none is left over"
                                : "its request of " + amount + " is met";
                    case LIVE_DEMAND -> "its live demand of " + amount + " is met";
                    case FLOOR -> "at its min of " + amount + ", with no capacity left for more";
                    case SHRUNK_FLOOR ->
                        "its min of %s is shrunk to %s, as %s"
                                .formatted(
                                        column.format(column.min[row]),
                                        amount,
                                        Shortfall.ofFloor(division, r, row).orElseThrow().because);
                    case CEILING -> "at its max of " + column.format(column.max[row]);
                    case OTHER_QUOTA -> "at the " + amount + " that another ResourceQuota in its namespace allows";
                    case PARENT_CEILING ->
                        "%s is its share of the max of %s that parent '%s' has"
                                .formatted(amount, column.format(column.max[fullParent()]), fullParentId());
                    case SHARE ->
                        isParent()
                                ? amount + " is its children's share of the capacity"
                                : "%s is its fair share of the capacity, short of its %s of %s"
                                        .formatted(amount, wantedAs(), column.format(wanted));
                    case SAVING ->
                        "%s so far of its share of %s; what others above theirs free is saved up for it"
                                .formatted(amount, column.format(division.of(r).share()[row]));
                    case HOLD_DOWN -> amount + " was in use a moment ago, and is held for its return";
                    case USE -> "held at its use of " + amount + ", " + whyNoMoreThanUse();
                    case ATTRITION ->
                        "%s is its share; it uses %s, and the excess will not be replaced"
                                .formatted(amount, column.format(column.used[row]));
                    case FROZEN -> "left at " + amount + ", as its quota cannot be written now";
                    case SCORE -> "its score times " + column.format(column.capacity);
                };
    }

    private String whyNoMoreThanUse() {
        long ceiling = division.claims().of(r).ceiling()[row];
        if (target() > ceiling) {
            return "which is over %s of %s"
                    .formatted(
                            ceiling < column().max[row] ? "another ResourceQuota's limit" : "its max",
                            column().format(ceiling));
        } else if (target() >= wanted) {
            return "with no capacity left for more";
        }
        return division.isWaiting(row) ? "as its share has no room for its next pod" : "which is over its share";
    }

    /** Returns what would raise the target. */
    String remedy() {
        String resource = column().resource;
        String standing = "a larger weight or score";
        String asking = "a request or min above " + column().format(target());
        return switch (limit()) {
            case HEADROOM -> asking + ", more pods, or " + standing;
            case REQUEST, LIVE_DEMAND, HOLD_DOWN -> asking + ", or more pods";
            case CEILING -> "a larger max";
            case OTHER_QUOTA -> "raising or removing the other ResourceQuota";
            case PARENT_CEILING ->
                "a larger max for '%s', or %s than its siblings'".formatted(fullParentId(), standing);
            case SHRUNK_FLOOR ->
                "more " + resource + " in the pool or under its parent, or lower floors or less use for others";
            case SAVING -> "others' pods ending, or more " + resource + " in the pool";
            case USE, FLOOR, SHARE, ATTRITION ->
                target() >= column().max[row]
                        ? "a larger max"
                        : "more " + resource + " in the pool, a larger min, " + standing + ", or less use by others";
            case FROZEN -> "mending whatever stops its quota from being written";
            case SCORE -> "a higher score, or a larger scoreScale";
        };
    }

    private String wantedAs() {
        if (isParent()) {
            return "children";
        } else if (column().min[row] > Math.max(live, column().request[row])) {
            return "min";
        }
        return live > column().request[row] ? "live demand" : "request";
    }

    /** Returns the nearest group above the row that is at its ceiling, or {@link Tree#POOL}. */
    int fullParent() {
        Tree tree = division.pool().tree;
        int group = tree.parentOf(row);
        while (group != Tree.POOL && division.of(r).target()[group] < column().max[group]) {
            group = tree.parentOf(group);
        }
        return group;
    }

    private String fullParentId() {
        return division.pool().rows.keys[fullParent()];
    }

    private Column column() {
        return division.pool().columns[r];
    }

    private long target() {
        return division.of(r).target()[row];
    }

    private boolean isParent() {
        return division.pool().rows.isParent(row);
    }
}
