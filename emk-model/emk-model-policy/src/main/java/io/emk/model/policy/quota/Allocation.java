package io.emk.model.policy.quota;

import io.emk.model.policy.quota.QuotaSettings.Policy;
import io.emk.model.types.Resources;
import java.util.function.IntToLongFunction;

/** One cycle up to its targets: the columns that the changes, reasons and explanations are all read from. */
final class Allocation {
    final QuotaSettings settings;
    final QuotaSnapshot snapshot;
    final Demands[] demands;
    final QuotaState state;
    final double[][] matrix;
    final double[] scores;
    final Shares[] shares;
    private final Resources divided;
    private final boolean[] frozen;
    private final boolean[] limitsOthers;

    Allocation(QuotaSettings settings, QuotaSnapshot snapshot, QuotaState remembered) {
        this.settings = settings;
        this.snapshot = snapshot;
        boolean fairShare = settings.policy() == Policy.FAIR_SHARE;
        divided = fairShare ? snapshot.capacity() : settings.scoreScale();
        ScoredTenants scored = new ScoredTenants(settings, snapshot, remembered, divided);
        demands = scored.demands;
        frozen = scored.frozen;
        limitsOthers = scored.limitsOthers;
        state = scored.state;
        matrix = scored.matrix;
        scores = scored.scores;
        shares = fairShare
                ? new FairShare(settings, snapshot, scored).divide()
                : ScoreProportional.divide(snapshot.tree, demands, scores);
    }

    boolean isFairShare() {
        return settings.policy() == Policy.FAIR_SHARE;
    }

    boolean isFrozen(int i) {
        return frozen[i];
    }

    boolean limitsOtherResources(int i) {
        return limitsOthers[i];
    }

    boolean isBlocked(int i) {
        return state.blockedSince[i] != QuotaState.NOT_BLOCKED;
    }

    /** Returns an amount of each divided resource, given by the resource's index. */
    Resources amounts(IntToLongFunction ofResource) {
        long[] amounts = new long[demands.length];
        for (int r = 0; r < amounts.length; r++) {
            amounts[r] = ofResource.applyAsLong(r);
        }
        return divided.withAmounts(amounts);
    }
}
