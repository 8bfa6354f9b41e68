package io.emk.adapters.kubernetes.internal.ports;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A JSON patch that fails with 409 if the object has changed. Unlike an update, it keeps fields that we do not know. */
public final class VersionedPatch {
    private final List<Map<String, Object>> operations = new ArrayList<>();

    public VersionedPatch(String resourceVersion) {
        set("/metadata/resourceVersion", resourceVersion);
    }

    public VersionedPatch set(String path, Object value) {
        operations.add(Map.of("op", "replace", "path", path, "value", value));
        return this;
    }

    public <T extends HasMetadata> T apply(KubernetesClient client, T object) {
        PatchContext context = new PatchContext.Builder()
                .withPatchType(PatchType.JSON)
                .withFieldManager(PortServices.FIELD_MANAGER)
                .build();
        return client.resource(object)
                .patch(context, client.getKubernetesSerialization().asJson(operations));
    }
}
