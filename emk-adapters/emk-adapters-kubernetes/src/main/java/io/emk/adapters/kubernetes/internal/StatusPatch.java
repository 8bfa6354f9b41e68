package io.emk.adapters.kubernetes.internal;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.List;
import java.util.Map;

/** Writes a whole status. A JSON patch drops the fields that are gone, and leaves no long list of managed fields. */
public final class StatusPatch {
    private StatusPatch() {}

    /** Replaces the status of this very resource, and not of a later one of its name. */
    public static void replace(KubernetesClient client, HasMetadata resource, Object status) {
        String patch = client.getKubernetesSerialization()
                .asJson(List.of(
                        Map.of(
                                "op",
                                "test",
                                "path",
                                "/metadata/uid",
                                "value",
                                resource.getMetadata().getUid()),
                        Map.of("op", "add", "path", "/status", "value", status)));
        PatchContext how = PatchContext.of(PatchType.JSON);
        how.setFieldManager(EmkApi.MANAGER);
        client.resource(resource).subresource("status").patch(how, patch);
    }
}
