package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.ResourceQuotaBuilder;
import io.fabric8.kubernetes.api.model.ResourceQuotaStatus;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The ResourceQuota {@code emk} of one namespace, seen only in the resources that EMK wrote into it. */
final class ManagedQuota {
    static final String NAME = EmkApi.MANAGER;

    // Others may add keys of their own, and caches drop the managedFields that would tell ours from theirs.
    private static final String RESOURCES = EmkApi.GROUP + "/resources";

    private final ResourceQuota object;
    private final Resources written;
    private final Resources enforced;

    ManagedQuota(ResourceQuota object) {
        this.object = object;
        String ours = object.getMetadata().getAnnotations().getOrDefault(RESOURCES, "");
        List<String> resources = List.of(ours.split(",", -1));
        written = pick(object.getSpec() == null ? Map.of() : object.getSpec().getHard(), resources);
        enforced = pick(status().getHard(), resources);
    }

    /** Returns the object to apply. With a version, the write succeeds only on that version. */
    static ResourceQuota manifest(EmkResource pool, String namespace, Resources quota, @Nullable String version) {
        Map<String, Quantity> hard = new LinkedHashMap<>();
        Amounts.toQuantities(quota).forEach((resource, amount) -> hard.put(Resources.quotaKey(resource), amount));
        return new ResourceQuotaBuilder()
                .withNewMetadataLike(pool.metadataOfOwned(namespace, NAME))
                .withResourceVersion(version)
                .addToAnnotations(RESOURCES, String.join(",", quota.names()))
                .endMetadata()
                .withNewSpec()
                .withHard(hard)
                .endSpec()
                .build();
    }

    /** Returns what EMK wrote: nothing if there is no quota, or only somebody else's of the same name. */
    static Optional<Resources> stated(@Nullable ManagedQuota quota) {
        return quota == null || quota.written.isEmpty() ? Optional.empty() : Optional.of(quota.written);
    }

    static @Nullable ManagedQuota cached(Informers informers, String namespace) {
        ResourceQuota object = informer(informers).getStore().getByKey(namespace + "/" + NAME);
        return object == null ? null : new ManagedQuota(object);
    }

    static List<ManagedQuota> ownedBy(EmkResource pool, Informers informers) {
        return informer(informers).getStore().list().stream()
                .filter(pool::owns)
                .map(ManagedQuota::new)
                .toList();
    }

    static SharedIndexInformer<ResourceQuota> informer(Informers informers) {
        return informers.named(ResourceQuota.class, NAME);
    }

    ResourceQuota object() {
        return object;
    }

    String namespace() {
        return object.getMetadata().getNamespace();
    }

    String version() {
        return object.getMetadata().getResourceVersion();
    }

    /** Returns {@code spec.hard}. */
    Resources written() {
        return written;
    }

    /** Returns {@code status.hard}, which is what admission goes by. */
    Resources enforced() {
        return enforced;
    }

    boolean isConfirmed() {
        return written.equals(enforced);
    }

    /** Returns {@code status.used} for those of the resources that the quota has counted so far. */
    Resources used(List<String> resources) {
        return pick(status().getUsed(), resources);
    }

    /** Returns the most that the namespace can hold without a further write. */
    Resources held() {
        return written.max(enforced).max(used(written.names()));
    }

    /** Returns whether admission would let one more such pod in. */
    boolean admits(Resources pod) {
        Resources free = enforced.minus(used(enforced.names()));
        return isConfirmed() && enforced.names().stream().allMatch(it -> pod.get(it) <= free.get(it));
    }

    private ResourceQuotaStatus status() {
        return Objects.requireNonNullElseGet(object.getStatus(), ResourceQuotaStatus::new);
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
}
