package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.ResourceQuotaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The requests on single quotas. Each throws {@link KubernetesClientException}, or else brings the view up to date. */
record QuotaRequests(KubernetesClient client, ClusterView cluster, Authorship author) {
    private static final String ENFORCE_SPEC = "[{\"op\":\"copy\",\"from\":\"/spec/hard\",\"path\":\"/status/hard\"}]";

    /** Returns the newest known version of a namespace's own quota, with no request. */
    @Nullable
    SlimQuota known(String namespace) {
        return cluster.quota(namespace, author.quotaName());
    }

    /** Writes a quota. It succeeds only on the version {@code over}, or with null, only where there is no quota yet. */
    SlimQuota apply(QuotaPool pool, String name, Write write, @Nullable SlimQuota over) {
        return cluster.learn(send(manifest(pool, name, write, over), false));
    }

    void dryRun(QuotaPool pool, Write write) {
        ResourceQuota manifest = manifest(pool, author.quotaName(), write, null);
        manifest.getMetadata().setResourceVersion(null);
        send(manifest, true);
    }

    /**
     * Does at once what kube-controller-manager would do in its own time. Whenever this lands, it can only make the quota
     * in force the one that was last written.
     */
    SlimQuota enforce(SlimQuota quota) {
        return quota.isInForce() || !quota.isCounted()
                ? quota
                : cluster.learn(client.resource(reference(quota))
                        .subresource("status")
                        .patch(PatchContext.of(PatchType.JSON), ENFORCE_SPEC));
    }

    /** Deletes the quota, unless it has changed since it was seen: another pool may have taken it over. */
    void delete(SlimQuota quota) {
        client.resource(reference(quota))
                .lockResourceVersion(Long.toString(quota.version()))
                .delete();
    }

    @Nullable
    SlimQuota fetch(String namespace) {
        ResourceQuota quota = client.resourceQuotas()
                .inNamespace(namespace)
                .withName(author.quotaName())
                .get();
        return quota == null ? null : cluster.learn(quota);
    }

    void fetchAll() {
        Requests.forEachListed(
                client.resourceQuotas().inAnyNamespace().withField("metadata.name", author.quotaName()),
                cluster::learn);
    }

    private ResourceQuota manifest(QuotaPool pool, String name, Write write, @Nullable SlimQuota over) {
        Map<String, Quantity> hard = new LinkedHashMap<>();
        Amounts.toQuantities(write.after())
                .forEach((resource, amount) -> hard.put(Resources.quotaKey(resource), amount));
        return new ResourceQuotaBuilder()
                .withNewMetadataLike(author.metadata(pool, write.namespace(), name))
                // An apply ignores the version when it creates, and no quota that exists has version 1.
                .withResourceVersion(over == null ? "1" : Long.toString(over.version()))
                .withUid(over == null ? null : over.uid())
                .addToAnnotations(
                        SlimQuota.RESOURCES, String.join(",", write.after().names()))
                .addToAnnotations(SlimQuota.TENANT, pool.nameOnQuota(write.tenant()))
                .endMetadata()
                .withNewSpec()
                .withHard(hard)
                .endSpec()
                .build();
    }

    private ResourceQuota send(ResourceQuota manifest, boolean dryRun) {
        return client.resource(manifest)
                .dryRun(dryRun)
                .fieldManager(author.fieldManager())
                .forceConflicts()
                .serverSideApply();
    }

    private static ResourceQuota reference(SlimQuota quota) {
        ResourceQuota reference = Requests.named(new ResourceQuota(), quota.namespace(), quota.name());
        reference.getMetadata().setResourceVersion(Long.toString(quota.version()));
        return reference;
    }
}
