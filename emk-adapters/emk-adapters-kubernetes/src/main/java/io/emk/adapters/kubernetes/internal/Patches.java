package io.emk.adapters.kubernetes.internal;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Patches of any kind of object. Each throws {@link KubernetesClientException} if the API server refuses. */
public final class Patches {
    private Patches() {}

    /** Creates or changes an object by server-side apply, and takes over any of its fields that others have set. */
    public static void apply(KubernetesClient client, HasMetadata object, String fieldManager) {
        client.resource(object).fieldManager(fieldManager).forceConflicts().serverSideApply();
    }

    /** Sends a JSON merge patch, in which null removes a field, and returns the result. */
    public static <T extends HasMetadata> T merge(Resource<T> target, Map<String, ?> patch) {
        return target.patch(PatchContext.of(PatchType.JSON_MERGE), Json.write(patch));
    }

    /** Merges fields of {@code metadata} and returns the result. It fails with 409 if the object has changed since it was read. */
    public static <T extends HasMetadata> T mergeMetadata(Resource<T> target, ObjectMeta read, Map<String, ?> fields) {
        Map<String, Object> metadata = new HashMap<>(fields);
        metadata.put("resourceVersion", read.getResourceVersion());
        return merge(target, Map.of("metadata", metadata));
    }

    /** Sets one entry of {@code labels} or {@code annotations} on any version of an object, or removes it if the value is null. */
    public static void setMetadata(
            Resource<? extends HasMetadata> target, String section, String key, @Nullable String value) {
        merge(target, Map.of("metadata", Map.of(section, entry(key, value))));
    }

    /** Returns a map of one entry, whose value may be null. */
    public static Map<String, @Nullable String> entry(String key, @Nullable String value) {
        return Collections.<String, @Nullable String>singletonMap(key, value);
    }

    /**
     * Replaces the status of this very resource, and not of a later one of its name. A JSON patch drops the fields that are
     * gone, and leaves no long list of managed fields.
     */
    public static void replaceStatus(KubernetesClient client, HasMetadata resource, Object status) {
        String uid = resource.getMetadata().getUid();
        List<?> patch = List.of(
                Map.of("op", "test", "path", "/metadata/uid", "value", uid),
                Map.of("op", "add", "path", "/status", "value", status));
        PatchContext how = PatchContext.of(PatchType.JSON);
        how.setFieldManager(EmkApi.MANAGER);
        client.resource(resource)
                .subresource("status")
                .patch(how, client.getKubernetesSerialization().asJson(patch));
    }
}
