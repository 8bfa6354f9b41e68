package io.emk.adapters.spec.internal;

import io.emk.adapters.spec.internal.text.KubernetesNames;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;

/** Names an object of a namespace, in the spec of one of EMK's resources. */
public record Reference(
        @Required @Pattern(KubernetesNames.DNS_LABEL) String namespace,

        @Required @Pattern("^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$")
        String name) {
    /** Returns {@code namespace/name}. */
    @Override
    public String toString() {
        return namespace + "/" + name;
    }
}
