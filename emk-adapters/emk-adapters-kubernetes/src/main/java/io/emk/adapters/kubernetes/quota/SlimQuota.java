package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.ResourceQuotaSpec;
import io.fabric8.kubernetes.api.model.ResourceQuotaStatus;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One version of a ResourceQuota.
 *
 * @param tenant the id of the tenant that it was written for; empty on quotas of the first release, and on others'
 * @param written {@code spec.hard}, in the resources that EMK wrote
 * @param enforced {@code status.hard} in those resources, which is what admission goes by
 * @param used {@code status.used}, in every resource that has been counted so far
 * @param ceiling the most that requests can add up to under all of {@code spec.hard}
 * @param scoped whether it covers only some pods
 */
record SlimQuota(
        String namespace,
        String name,
        String uid,
        long version,
        List<String> owners,
        String pool,
        String tenant,
        Resources written,
        Resources enforced,
        Resources used,
        Resources ceiling,
        boolean scoped) {
    static final String POOL = EmkApi.GROUP + "/pool";
    static final String TENANT = EmkApi.GROUP + "/tenant";
    // Others may add keys of their own to the quota.
    static final String RESOURCES = EmkApi.GROUP + "/resources";

    private static final String LIMITS = "limits.";

    /** No pool divides more resources. */
    private static final int MOST_WRITTEN = 1000;

    static SlimQuota of(ResourceQuota quota) {
        ObjectMeta metadata = quota.getMetadata();
        ResourceQuotaSpec spec = Objects.requireNonNullElseGet(quota.getSpec(), ResourceQuotaSpec::new);
        ResourceQuotaStatus status = Objects.requireNonNullElseGet(quota.getStatus(), ResourceQuotaStatus::new);
        List<String> ours =
                List.of(metadata.getAnnotations().getOrDefault(RESOURCES, "").split(",", MOST_WRITTEN + 1));
        return new SlimQuota(
                metadata.getNamespace(),
                metadata.getName(),
                metadata.getUid(),
                Long.parseLong(metadata.getResourceVersion()),
                metadata.getOwnerReferences().stream()
                        .map(it -> it.getUid().intern())
                        .toList(),
                metadata.getAnnotations().getOrDefault(POOL, "").intern(),
                metadata.getAnnotations().getOrDefault(TENANT, ""),
                pick(spec.getHard(), ours),
                pick(status.getHard(), ours),
                Amounts.read(status.getUsed()).max(pick(status.getUsed(), ours)),
                ceiling(spec.getHard()),
                !spec.getScopes().isEmpty()
                        || (spec.getScopeSelector() != null
                                && !spec.getScopeSelector()
                                        .getMatchExpressions()
                                        .isEmpty()));
    }

    /** Returns what EMK wrote: nothing if there is no quota, or only somebody else's of the same name. */
    static Optional<Resources> stated(@Nullable SlimQuota quota) {
        return quota == null || quota.written.isEmpty() ? Optional.empty() : Optional.of(quota.written);
    }

    /** Returns the lower of two limits on each resource that either names. */
    static Resources tighter(Resources some, Resources others) {
        for (String resource : others.names()) {
            some = some.with(resource, Math.min(others.get(resource), some.getOrDefault(resource, Long.MAX_VALUE)));
        }
        return some;
    }

    /** Returns whether it is somebody else's quota, and limits all of its namespace. */
    boolean isACeilingBeside(Authorship author) {
        return !scoped && !name.equals(author.quotaName()) && !name.equals(author.standInName());
    }

    boolean isInForce() {
        return written.equals(enforced) && !scoped;
    }

    /** Returns whether the use of every resource has been counted. Until then, Kubernetes cannot enforce the quota. */
    boolean isCounted() {
        return written.names().stream().allMatch(used::has);
    }

    /** Returns the most that the namespace can hold without a further write. */
    Resources held() {
        return written.max(enforced).max(Amounts.only(used, written.names()));
    }

    /** Returns whether the quota admits a request beside this use, and will go on doing so. As in Kubernetes, only what is asked for is checked. */
    boolean admits(Resources use, Resources request) {
        Resources free = tighter(written, enforced).minus(use);
        return written.names().stream().allMatch(it -> request.get(it) <= free.get(it));
    }

    private static Resources pick(Map<String, Quantity> byQuotaKey, List<String> resources) {
        Resources picked = Resources.NONE;
        for (String resource : resources) {
            Quantity amount = byQuotaKey.get(Resources.quotaKey(resource));
            if (amount != null) {
                picked = picked.with(resource, Amounts.read(resource, amount));
            }
        }
        return picked;
    }

    private static Resources ceiling(Map<String, Quantity> hard) {
        Resources ceiling = Resources.NONE;
        for (String key : Amounts.withinLimit(hard)) {
            // No pod requests more than its limit, so a quota on limits bounds requests too.
            String resource = Resources.canonicalName(
                    key.startsWith(LIMITS) && !key.contains("/") ? key.substring(LIMITS.length()) : key);
            ceiling = tighter(ceiling, Resources.of(resource, Amounts.read(resource, hard.get(key))));
        }
        return ceiling;
    }
}
