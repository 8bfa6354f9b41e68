package io.emk.model.policy.quota;

import io.emk.model.policy.quota.Claims.Use;
import io.emk.model.policy.quota.QuotaSettings.Reclaim;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The default policy: each level of the tree divides, in {@link Tiers}, what the level above gave it. */
final class FairShare {
    // Keeps every level and product in the search finite. Past this ratio one weight starves another anyway.
    private static final double LIGHTEST = 1e-90;
    private static final double HEAVIEST = 1e90;

    private final QuotaSettings settings;

    private final TenantTree tree;
    private final List<String> resources;
    private final Demands[] demands;
    private final QuotaState state;
    private final BlockedTenants blocked;
    private final int[] frozen;
    private final double[] weights;

    FairShare(QuotaSettings settings, QuotaSnapshot snapshot, ScoredTenants scored) {
        this.settings = settings;
        demands = scored.demands;
        state = scored.state;
        weights = scored.shareWeights;
        frozen =
                IntStream.range(0, weights.length).filter(i -> scored.frozen[i]).toArray();
        tree = snapshot.tree;
        resources = snapshot.capacity().names();
        blocked = new BlockedTenants(snapshot, state);
    }

    static double shareWeight(QuotaSettings settings, double weight, double score) {
        return bounded(weight) * (1 + settings.scoreBoost() * score);
    }

    static double bounded(double weight) {
        return weight < LIGHTEST ? LIGHTEST : weight > HEAVIEST ? HEAVIEST : weight;
    }

    /** Returns the shares of each resource. */
    Shares[] divide() {
        Shares[] shares = divide(Use.HELD);
        if (settings.reclaim() == Reclaim.ATTRITION) {
            lowerToFairShares(shares);
        }
        return shares;
    }

    /**
     * Use above its share yields to others' live demand. It yields to their declared requests too, but only until its
     * own pods are blocked: a pod never waits for a request that nobody is using.
     */
    private void lowerToFairShares(Shares[] shares) {
        Shares[] amongLive = divide(Use.DEMANDED);
        Shares[] amongDeclared = divide(Use.DECLARED);
        for (int r = 0; r < shares.length; r++) {
            for (int i : tree.leaves) {
                shares[r].lowerTo(i, amongLive[r].target[i]);
                if (!blocked.has(i)) {
                    shares[r].lowerTo(i, amongDeclared[r].target[i]);
                }
            }
        }
    }

    private Shares[] divide(Use use) {
        Claims[] claims = new Claims[demands.length];
        Arrays.setAll(claims, r -> Claims.ofTenants(demands[r], use, state.bursts[r], frozen));
        long[] capacity =
                Arrays.stream(demands).mapToLong(each -> each.capacity).toArray();
        if (tree.isFlat()) {
            return divideLevel(TenantTree.POOL, capacity, claims);
        }
        Arrays.setAll(claims, r -> claims[r].withGroups(tree, demands[r], blocked));
        Shares[] shares = new Shares[demands.length];
        Arrays.setAll(shares, r -> new Shares(weights.length));
        for (int g = -1; g < tree.groups.length; g++) {
            int parent = g < 0 ? TenantTree.POOL : tree.groups[g];
            if (parent != TenantTree.POOL) {
                Arrays.setAll(capacity, r -> shares[r].target[parent]);
            }
            Shares[] level = divideLevel(parent, capacity, claims);
            for (int r = 0; r < shares.length; r++) {
                shares[r].put(tree.childrenOf(parent), level[r]);
            }
        }
        return shares;
    }

    private Shares[] divideLevel(int parent, long[] capacity, Claims[] claims) {
        int[] members = tree.childrenOf(parent);
        Claims[] selected = new Claims[claims.length];
        Arrays.setAll(selected, r -> claims[r].select(members));
        double[] memberWeights = tree.isFlat()
                ? weights
                : Arrays.stream(members).mapToDouble(i -> weights[i]).toArray();
        return new Tiers(resources, capacity, selected, memberWeights, settings.sharing())
                .divide(blocked.under(parent));
    }
}
