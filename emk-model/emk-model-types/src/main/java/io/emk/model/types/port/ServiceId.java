package io.emk.model.types.port;

import java.util.regex.Pattern;

/**
 * The namespace and name of a Service. A name can be used again, so only a UID identifies one Service for good.
 *
 * @param namespace a DNS label
 * @param name a DNS label
 */
public record ServiceId(String namespace, String name) implements Comparable<ServiceId> {
    private static final Pattern DNS_LABEL = Pattern.compile("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");

    /** Refuses, with {@link IllegalArgumentException}, a name that Kubernetes would refuse. */
    public ServiceId {
        requireLabel("namespace", namespace);
        requireLabel("Service name", name);
    }

    private static void requireLabel(String subject, String value) {
        if (!DNS_LABEL.matcher(value).matches()) {
            throw new IllegalArgumentException(
                    "The %s is '%s'. Use up to 63 lower-case letters, digits and inner hyphens."
                            .formatted(subject, value));
        }
    }

    @Override
    public int compareTo(ServiceId other) {
        int byNamespace = namespace.compareTo(other.namespace);
        return byNamespace != 0 ? byNamespace : name.compareTo(other.name);
    }

    /** Returns {@code namespace/name}. */
    @Override
    public String toString() {
        return namespace + "/" + name;
    }
}
