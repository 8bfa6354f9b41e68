package io.emk.adapters.cli.cluster;

import io.emk.adapters.files.internal.Document;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.spec.internal.Namespaces;
import io.emk.adapters.spec.internal.text.KubernetesNames;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A cluster's objects at one moment. One that is added again replaces the first, as {@code kubectl apply} would. */
public final class SavedCluster {
    private static final long PAGE = 500;

    private final Map<String, HasMetadata> objects = new LinkedHashMap<>();
    private final Set<String> inhabited = new TreeSet<>();

    /** Adds a manifest if it is of one of these kinds, and returns whether it is. */
    public boolean read(Document manifest, Collection<Class<? extends HasMetadata>> kinds) {
        Optional<HasMetadata> object = ClusterFiles.object(manifest, kinds);
        object.ifPresent(it -> {
            Document namespace = manifest.get("metadata", it instanceof Namespace ? "name" : "namespace");
            if (!namespace.isMissing() && !KubernetesNames.isNamespace(namespace.text())) {
                throw namespace.refuse("that is no name for a namespace. Use lower-case letters, digits and hyphens");
            }
            add(it);
        });
        return object.isPresent();
    }

    /**
     * Adds every object of a kind that an API server has. It has none of a kind that is not installed.
     *
     * @throws IOException if they cannot be listed
     */
    public void list(KubernetesClient client, Class<? extends HasMetadata> kind) throws IOException {
        KubernetesClient patient = Requests.repeating(client, Duration.ofSeconds(60));
        try {
            String next = null;
            do {
                var page = patient.resources(kind)
                        .inAnyNamespace()
                        .list(new ListOptionsBuilder()
                                .withLimit(PAGE)
                                .withContinue(next)
                                .build());
                page.getItems().forEach(this::add);
                next = page.getMetadata().getContinue();
            } while (next != null && !next.isEmpty());
        } catch (KubernetesClientException e) {
            if (e.getCode() != 404 || HasMetadata.getGroup(kind).isEmpty()) {
                throw new IOException(
                        "The %s of %s cannot be listed: %s"
                                .formatted(HasMetadata.getPlural(kind), client.getMasterUrl(), Requests.describe(e)),
                        e);
            }
        }
    }

    /** Adds an object, which gets the identity that a server would have given it. */
    public void add(HasMetadata object) {
        ObjectMeta metadata = object.getMetadata();
        String namespace =
                object instanceof Namespaced ? Objects.requireNonNullElse(metadata.getNamespace(), "default") : null;
        String key = key(object.getKind(), namespace, metadata.getName());
        HasMetadata before = objects.put(key, object);
        metadata.setNamespace(namespace);
        metadata.setManagedFields(List.of());
        metadata.setResourceVersion(Objects.requireNonNullElse(metadata.getResourceVersion(), "1"));
        if (before != null) {
            metadata.setUid(before.getMetadata().getUid());
            metadata.setCreationTimestamp(before.getMetadata().getCreationTimestamp());
        }
        metadata.setUid(Objects.requireNonNullElse(metadata.getUid(), key));
        metadata.getOwnerReferences()
                .forEach(it ->
                        it.setUid(Objects.requireNonNullElse(it.getUid(), key(it.getKind(), namespace, it.getName()))));
        if (object instanceof Namespace) {
            metadata.getLabels().put(Namespaces.NAME_LABEL, metadata.getName());
        }
        Optional.ofNullable(namespace).ifPresent(inhabited::add);
    }

    /** Adds a namespace with no labels, unless it is there. */
    public void assumeNamespace(String name) {
        if (!objects.containsKey(key("Namespace", null, name))) {
            add(new NamespaceBuilder()
                    .withNewMetadata()
                    .withName(name)
                    .endMetadata()
                    .build());
        }
    }

    /** Adds the namespaces that objects are in, where the files left them out. */
    public void assumeInhabitedNamespaces() {
        inhabited.forEach(this::assumeNamespace);
    }

    /** Returns the objects of a kind, in the order in which they were first added. */
    public <T extends HasMetadata> List<T> all(Class<T> kind) {
        return objects.values().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    private static String key(String kind, @Nullable String namespace, String name) {
        return kind + "/" + Objects.requireNonNullElse(namespace, "") + "/" + name;
    }
}
