package io.emk.model.policy.quota;

import io.emk.model.policy.quota.QuotaSettings.Policy;
import io.emk.model.types.Resources;

/**
 * One cycle up to its scores. It keeps only the {@link TenantColumns} that later steps read, so that the others are
 * garbage by the time that dividing needs the heap.
 */
final class ScoredTenants {
    final Demands[] demands;
    final QuotaState state;
    final double[][] matrix;
    final double[] scores;
    final double[] shareWeights;
    final boolean[] frozen;
    final boolean[] limitsOthers;

    ScoredTenants(QuotaSettings settings, QuotaSnapshot snapshot, QuotaState remembered, Resources divided) {
        TenantColumns columns = new TenantColumns(snapshot, divided);
        demands = columns.demands;
        frozen = columns.frozen;
        limitsOthers = columns.limitsOthers;
        Demands[] ofCapacity = settings.policy() == Policy.FAIR_SHARE
                ? demands
                : new TenantColumns(snapshot, snapshot.capacity()).demands;
        double[] dominantShares = TenantScores.dominantShares(snapshot, ofCapacity);
        state = remembered.advance(snapshot, columns, dominantShares, settings);
        matrix = new TenantScores(settings, snapshot, columns, state, dominantShares).matrix();
        scores = TenantScores.scores(settings.scoring(), snapshot, matrix);
        shareWeights = new double[scores.length];
        for (int i = 0; i < scores.length; i++) {
            shareWeights[i] = FairShare.shareWeight(settings, columns.weight[i], scores[i]);
        }
    }
}
