package io.emk.model.policy.quota.internal;

import io.emk.model.types.tenant.Tenant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Checks that the tenants' parents form a tree. */
public final class Parents {
    private Parents() {}

    /** Returns a message for each tenant whose line of parents ends in an unknown id or runs in a cycle, by id. */
    public static Map<String, String> problems(Collection<Tenant> tenants) {
        Set<String> sound = new HashSet<>();
        Map<String, String> parentOf = new HashMap<>();
        for (Tenant tenant : tenants) {
            tenant.parent().ifPresentOrElse(parent -> parentOf.put(tenant.id(), parent), () -> sound.add(tenant.id()));
        }
        Map<String, String> problems = new TreeMap<>();
        for (Tenant tenant : tenants) {
            Set<String> line = new LinkedHashSet<>();
            String child = tenant.id();
            String id = child;
            while (!sound.contains(id) && !problems.containsKey(id) && parentOf.containsKey(id) && line.add(id)) {
                child = id;
                id = parentOf.get(id);
            }
            if (sound.contains(id)) {
                sound.addAll(line);
                continue;
            }
            String problem = problems.get(id);
            if (problem == null) {
                problem = line.contains(id)
                        ? "Tenant '%s' is its own ancestor, through '%s'. Remove a parent to break the cycle."
                                .formatted(id, child)
                        : "Tenant '%s' has parent '%s', which is not in the pool. Add that tenant or remove the parent."
                                .formatted(child, id);
            }
            for (String affected : line) {
                problems.put(affected, problem);
            }
        }
        return problems;
    }
}
