package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.EmkApi;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;

/**
 * Who writes, and under which names.
 *
 * @param leader this process as the holder of a Lease, or empty if there is no election
 */
record Authorship(String quotaName, String fieldManager, String leader) {

    static final Authorship EMK = new Authorship(EmkApi.MANAGER, EmkApi.MANAGER, "");

    /** The annotation by which the {@link LeaderFence} knows who sent a write. */
    static final String LEADER = EmkApi.GROUP + "/leader";

    /** Names the quota that holds a namespace's limit while its own quota is replaced. */
    String standInName() {
        return quotaName + "-stand-in";
    }

    ObjectMeta metadata(QuotaPool pool, String namespace, String name) {
        ObjectMetaBuilder metadata = new ObjectMetaBuilder()
                .withNamespace(namespace)
                .withName(name)
                .addToLabels(EmkApi.MANAGED_BY, fieldManager)
                .addToAnnotations(SlimQuota.POOL, pool.name());
        if (!leader.isEmpty()) {
            metadata.addToAnnotations(LEADER, leader);
        }
        if (pool.owner != null) {
            metadata.addNewOwnerReference()
                    .withApiVersion(pool.owner.getApiVersion())
                    .withKind(pool.owner.getKind())
                    .withName(pool.owner.getMetadata().getName())
                    .withUid(pool.identity())
                    .endOwnerReference();
        }
        return metadata.build();
    }
}
