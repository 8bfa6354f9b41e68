package io.emk.model.policy.quota;

/** What each claimant has of one resource after the last three tiers. */
final class Shares {
    /** After live demand. */
    final long[] live;

    /** After declared requests: all but headroom. Where there is none, it may be the very array of {@link #target}. */
    final long[] firm;

    /** The quota that the policy gives. */
    final long[] target;

    Shares(long[] live, long[] firm, long[] target) {
        this.live = live;
        this.firm = firm;
        this.target = target;
    }

    Shares(int size) {
        this(new long[size], new long[size], new long[size]);
    }

    /** Takes in the shares of one level, whose m-th claimant is {@code members[m]}. */
    void put(int[] members, Shares level) {
        for (int m = 0; m < members.length; m++) {
            live[members[m]] = level.live[m];
            firm[members[m]] = level.firm[m];
            target[members[m]] = level.target[m];
        }
    }

    void lowerTo(int i, long most) {
        live[i] = Math.min(live[i], most);
        firm[i] = Math.min(firm[i], most);
        target[i] = Math.min(target[i], most);
    }
}
