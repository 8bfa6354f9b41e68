package io.emk.model.policy.quota;

import io.emk.model.policy.quota.internal.Rows;
import io.emk.model.policy.quota.internal.settle.Write;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import java.util.List;
import java.util.Optional;

/**
 * One write of one namespace's quota.
 *
 * @param tenant whose quota
 * @param namespace which of the tenant's namespaces
 * @param kind whether the write can let the tenant use more
 * @param before the quota that it replaces; empty if there is none yet
 * @param after the whole new quota
 * @param confirmFirst the namespaces whose lowered quotas must be in force before this write. A decrease may come from
 *     an earlier plan. A donor can fill its old quota meanwhile, so read its use again as well
 */
public record QuotaChange(
        Tenant tenant,
        String namespace,
        Kind kind,
        Optional<Resources> before,
        Resources after,
        List<String> confirmFirst) {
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

    static List<QuotaChange> of(Rows rows, List<Write> writes) {
        return writes.stream()
                .map(write -> new QuotaChange(
                        rows.tenant(write.leaf()),
                        rows.namespace(write.leaf()),
                        write.givesRoom() ? Kind.INCREASE : Kind.DECREASE,
                        write.before(),
                        write.after(),
                        write.confirmFirst().stream().map(rows::namespace).toList()))
                .toList();
    }

    /** Returns a sentence for a person. */
    @Override
    public String toString() {
        return "The quota of '%s'%s goes from %s to %s."
                .formatted(
                        tenant.id(),
                        tenant.hasSeveralNamespaces() ? " in '" + namespace + "'" : "",
                        before.map(Resources::toString).orElse("none"),
                        after);
    }
}
