package io.emk.adapters.kubernetes;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;

/** Reads the objects that tests write in YAML's flow style. */
public final class Yaml {
    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();

    private Yaml() {}

    public static <T> T read(Class<T> type, String fields) {
        return SERIALIZATION.unmarshal("---\n{" + fields + "}", type);
    }
}
