package io.emk.model.policy.quota;

import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import java.util.List;
import java.util.Optional;

/**
 * One write of one tenant's quota.
 *
 * @param tenant whose quota
 * @param kind whether the write can let the tenant use more
 * @param before the quota that it replaces; empty if there is none yet
 * @param after the whole new quota
 * @param confirmFirst the ids of the tenants whose lowered quotas must be in force before this write. A decrease may
 *     come from an earlier plan. A donor can fill its old quota meanwhile, so read its use again as well
 */
public record QuotaChange(
        Tenant tenant, Kind kind, Optional<Resources> before, Resources after, List<String> confirmFirst) {
    /** The direction of a write. */
    public enum Kind {
        /** Gives no further room, so it is safe at any time. */
        DECREASE,
        /** Gives further room. */
        INCREASE
    }

    /** Copies the list. */
    public QuotaChange {
        confirmFirst = List.copyOf(confirmFirst);
    }

    /** Returns a sentence for a person. */
    @Override
    public String toString() {
        return "The quota of '%s' goes from %s to %s."
                .formatted(tenant.id(), before.map(Resources::toString).orElse("none"), after);
    }
}
