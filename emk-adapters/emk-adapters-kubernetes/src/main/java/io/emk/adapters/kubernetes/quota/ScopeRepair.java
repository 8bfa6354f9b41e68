package io.emk.adapters.kubernetes.quota;

import io.emk.model.types.Resources;
import java.util.Optional;

/**
 * Replaces a quota that somebody has given scopes. Kubernetes lets nobody remove {@code scopes}, and does not count use
 * again when a {@code scopeSelector} goes. A stand-in holds the limit meanwhile. Each cycle takes the next step, going by
 * the cluster alone, so a crash between two steps loses nothing.
 */
record ScopeRepair(QuotaRequests requests, QuotaPool pool) {
    void step(String namespace) {
        Authorship author = requests.author();
        SlimQuota quota = requests.cluster().quota(namespace, author.quotaName());
        SlimQuota standIn = requests.cluster().quota(namespace, author.standInName());
        if (standIn == null) {
            if (quota != null) {
                copy(quota, author.standInName());
            }
        } else if (quota == null) {
            copy(standIn, author.quotaName());
        } else if (standIn.scoped() || quota.isInForce()) {
            requests.delete(standIn);
        } else if (quota.scoped() && standIn.isInForce()) {
            requests.delete(quota);
            copy(standIn, author.quotaName());
        }
    }

    private void copy(SlimQuota from, String name) {
        requests.apply(
                pool,
                name,
                new Write(from.namespace(), from.tenant(), Optional.empty(), from.written(), Resources.NONE),
                null);
    }
}
