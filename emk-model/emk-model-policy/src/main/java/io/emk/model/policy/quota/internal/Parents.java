package io.emk.model.policy.quota.internal;

import io.emk.model.types.tenant.Tenant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Checks that the tenants' parents form a tree. */
final class Parents {
    private Parents() {}

    /** Throws {@link IllegalArgumentException} if a tenant's line of parents ends in an unknown id or runs in a cycle. */
    static void requireTree(Tenant[] tenants) {
        Set<String> sound = new HashSet<>();
        Map<String, String> parentOf = new HashMap<>();
        for (Tenant tenant : tenants) {
            tenant.parent().ifPresentOrElse(parent -> parentOf.put(tenant.id(), parent), () -> sound.add(tenant.id()));
        }
        for (Tenant tenant : tenants) {
            Set<String> line = new HashSet<>();
            String child = tenant.id();
            for (String id = child; !sound.contains(id); child = id, id = Objects.requireNonNull(parentOf.get(id))) {
                if (!parentOf.containsKey(id)) {
                    throw new IllegalArgumentException(
                            "Tenant '%s' has parent '%s', which is not in the pool. Add that tenant or remove the parent."
                                    .formatted(child, id));
                } else if (!line.add(id)) {
                    throw new IllegalArgumentException(
                            "Tenant '%s' is its own ancestor, through '%s'. Remove a parent to break the cycle."
                                    .formatted(id, child));
                }
            }
            sound.addAll(line);
        }
    }
}
