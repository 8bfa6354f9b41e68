package io.emk.adapters.cli.quota;

import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.ResourceQuotaSpec;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A ResourceQuota from before EMK. It promises no room, so it is read as a ceiling and never as a floor. */
record OldQuota(String namespace, String name, Map<String, Quantity> hard, boolean scoped) {
    private static final String LIMITS = "limits.";

    static OldQuota of(ResourceQuota quota) {
        ResourceQuotaSpec spec = Objects.requireNonNullElseGet(quota.getSpec(), ResourceQuotaSpec::new);
        boolean scoped = !spec.getScopes().isEmpty()
                || (spec.getScopeSelector() != null
                        && !spec.getScopeSelector().getMatchExpressions().isEmpty());
        return new OldQuota(
                quota.getMetadata().getNamespace(),
                quota.getMetadata().getName(),
                new TreeMap<>(spec.getHard()),
                scoped);
    }

    /** Returns the most that a namespace with these quotas can request, of what a pool takes from its nodes. */
    static Resources ceiling(List<OldQuota> quotas) {
        Resources ceiling = Resources.NONE;
        for (OldQuota quota : quotas) {
            for (Map.Entry<String, Quantity> limit : quota.hard.entrySet()) {
                String resource = quota.resourceOf(limit.getKey());
                if (!resource.isEmpty()) {
                    long amount = io.emk.adapters.kubernetes.internal.Amounts.read(resource, limit.getValue());
                    ceiling = ceiling.with(resource, Math.min(amount, ceiling.getOrDefault(resource, Long.MAX_VALUE)));
                }
            }
        }
        return ceiling;
    }

    /** Says how it was read and what to do with it, given the max of its tenant. */
    String advice(Resources max) {
        String subject = "ResourceQuota %s/%s".formatted(namespace, name);
        if (scoped) {
            return subject + " has scopes, and was not read. Keep it.";
        }
        List<String> read =
                hard.keySet().stream().filter(it -> max.has(resourceOf(it))).toList();
        // No pod requests more than its limit, so a quota on limits bounds requests. A max does not bound limits.
        List<String> kept = hard.keySet().stream()
                .filter(it -> !read.contains(it) || it.startsWith(LIMITS))
                .toList();
        if (read.isEmpty()) {
            return subject + " gave no max. Keep it.";
        }
        String became = "%s: %s went into max."
                .formatted(
                        subject,
                        read.stream().map(it -> it + "=" + hard.get(it)).collect(Collectors.joining(", ")));
        return kept.isEmpty()
                ? became + " Delete it once the pool is Ready in Enforce."
                : became
                        + " Keep it for %s%s."
                                .formatted(
                                        String.join(", ", kept),
                                        kept.size() < hard.size()
                                                ? ", and drop the rest once the pool is Ready in Enforce"
                                                : "");
    }

    /** Returns the CPU, memory or device whose requests a key bounds, or else an empty name. */
    private String resourceOf(String key) {
        return scoped || !key.matches("(requests\\.|limits\\.)?(cpu|memory)|requests\\..+/.+")
                ? ""
                : key.replaceFirst("^(requests|limits)\\.", "");
    }
}
