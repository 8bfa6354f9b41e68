package io.emk.adapters.cli.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.InputException;
import io.emk.adapters.files.internal.Document;
import io.emk.adapters.files.internal.Documents;
import io.emk.adapters.kubernetes.internal.Constraints;
import io.emk.adapters.kubernetes.internal.NodeTerms;
import io.emk.adapters.kubernetes.internal.NodeViews;
import io.emk.adapters.kubernetes.internal.PodTies;
import io.emk.adapters.spec.internal.text.Names;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.types.Quantities;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads saved manifests into the objects that informers would hold, with the checks that an API server would make. */
public final class ClusterFiles {
    private static final Set<String> AMOUNTS =
            Set.of("requests", "limits", "allocatable", "capacity", "overhead", "hard", "default", "defaultRequest");
    private static final Pattern CONTAINER_RESOURCE =
            Pattern.compile("cpu|memory|ephemeral-storage|hugepages-.+|.+/.+");

    private ClusterFiles() {}

    /** Returns the objects of these kinds, and warns of the others. */
    public static List<HasMetadata> read(Input input, Collection<Class<? extends HasMetadata>> kinds) {
        List<HasMetadata> objects = new ArrayList<>();
        Documents.offerEachManifest(
                input, it -> object(it, kinds).map(objects::add).isPresent());
        return objects;
    }

    /** Returns nothing for a manifest of another kind. */
    static Optional<HasMetadata> object(Document manifest, Collection<Class<? extends HasMetadata>> kinds) {
        return kindOf(manifest, kinds).map(kind -> convert(manifest, kind));
    }

    // The group matters: storage systems have kinds called Node, and network plug-ins kinds called NetworkPolicy.
    private static Optional<Class<? extends HasMetadata>> kindOf(
            Document manifest, Collection<Class<? extends HasMetadata>> kinds) {
        Optional<String> group = manifest.get("apiVersion")
                .optional(Value::text)
                .map(version -> version.substring(0, Math.max(0, version.indexOf('/'))));
        return kinds.stream()
                .filter(kind -> Names.nearest(manifest.get("kind").text(), List.of(HasMetadata.getKind(kind)))
                        .isPresent())
                .filter(kind -> group.isEmpty() || group.get().equals(HasMetadata.getGroup(kind)))
                .min(Comparator.comparing(kind ->
                        !HasMetadata.getKind(kind).equals(manifest.get("kind").text())));
    }

    private static HasMetadata convert(Document manifest, Class<? extends HasMetadata> kind) {
        if (!manifest.get("kind").text().equals(HasMetadata.getKind(kind))) {
            throw manifest.get("kind")
                    .refuse("spelling and letter case count here. Write " + HasMetadata.getKind(kind));
        }
        String name = manifest.get("metadata", "name").text();
        boolean served = !manifest.get("metadata", "resourceVersion").isMissing();
        JsonNode tree = manifest.json().deepCopy();
        ((ObjectNode) tree.get("metadata")).put("name", name).remove("managedFields");
        // Devices have a "capacity" of another shape, with names of their driver's choosing.
        boolean describesDevices = HasMetadata.getGroup(kind).equals("resource.k8s.io");
        for (String part : describesDevices ? List.<String>of() : List.of("spec", "status")) {
            normaliseAmounts(manifest.get(part), tree.path(part), served);
        }
        ServerDefaults.fillIn(manifest, (ObjectNode) tree);
        List<String> unknown = new ArrayList<>();
        HasMetadata object = ObjectTrees.read(manifest, tree, kind, unknown::add);
        // What a server has accepted is no slip, but may be a newer constraint on a pod that is yet to be placed.
        if (!unknown.isEmpty() && (!served || (object instanceof Pod && isPending(manifest)))) {
            manifest.warn("%s '%s' has fields that are not known, and are ignored: %s."
                    .formatted(HasMetadata.getKind(kind), name, String.join(", ", unknown)));
        }
        if (object instanceof Pod pod) {
            check(manifest, pod, served);
        } else if (object instanceof PersistentVolume volume
                && volume.getSpec() != null
                && volume.getSpec().getNodeAffinity() != null) {
            manifest.check(() -> NodeTerms.of(volume.getSpec().getNodeAffinity().getRequired()));
        } else if (object instanceof io.fabric8.kubernetes.api.model.Node node
                && manifest.check(() -> NodeViews.node(node)).allocatable().isEmpty()) {
            manifest.warn("Node '%s' has no status.allocatable, so it has no resources.".formatted(name));
        }
        return object;
    }

    private static void check(Document manifest, Pod pod, boolean served) {
        if (pod.getSpec() == null || pod.getSpec().getContainers().isEmpty()) {
            throw manifest.error("Pod '%s' has no spec.containers. Add one, or check the indentation."
                    .formatted(pod.getMetadata().getName()));
        }
        if (isPending(manifest)) {
            manifest.check(() -> Constraints.of(pod.getSpec()));
        }
        if (!served) {
            manifest.check(() -> PodTies.checked(pod));
            for (String list : List.of("initContainers", "containers")) {
                manifest.get("spec", list).items().forEach(container -> checkResources(container.get("resources")));
            }
        }
    }

    private static boolean isPending(Document pod) {
        return pod.get("spec", "nodeName").isMissing();
    }

    private static void checkResources(Document resources) {
        for (String part : List.of("requests", "limits")) {
            resources.get(part).fields().forEach((resource, amount) -> {
                if (!CONTAINER_RESOURCE.matcher(resource).matches()) {
                    throw amount.error(
                            "%s names no resource. Use cpu, memory, ephemeral-storage, or a name like nvidia.com/gpu."
                                    .formatted(amount.subject()));
                }
            });
        }
        Document request = resources.get("requests", Resources.EPC);
        Document limit = resources.get("limits", Resources.EPC);
        if (!request.isMissing()
                && !limit.isMissing()
                && request.quantity(Resources.EPC) != limit.quantity(Resources.EPC)) {
            throw request.refuse("Kubernetes needs it to equal the limit, %s. Make them equal".formatted(limit.text()));
        }
    }

    // fabric8 takes any text for a quantity, so each is checked here, where its line is known.
    private static void normaliseAmounts(Document source, JsonNode copy, boolean served) {
        if (source.json().isArray()) {
            for (int i = 0; i < copy.size(); i++) {
                normaliseAmounts(source.get(i), copy.get(i), served);
            }
        } else if (source.json().isObject()) {
            source.fields().forEach((name, field) -> {
                if (name.equals("resources") && field.json().isObject() && !served) {
                    field.allowOnly("requests", "limits", "claims");
                }
                if (AMOUNTS.contains(name) && field.json().isObject()) {
                    ObjectNode amounts = (ObjectNode) copy.get(name);
                    field.fields()
                            .forEach((resource, value) -> amounts.put(
                                    resource, exact(resource.replaceFirst("^limits\\.", ""), value, served)));
                } else {
                    normaliseAmounts(field, copy.get(name), served);
                }
            });
        }
    }

    private static String exact(String resource, Document value, boolean served) {
        try {
            return Quantities.format(resource, value.quantity(resource));
        } catch (InputException doubtful) {
            if (!served) {
                throw doubtful;
            }
            // Somebody's 'memory: 512m' is a fact of the cluster, and must not stop everyone else's result.
            String amount =
                    Quantities.format(resource, value.check(() -> Quantities.parseRoundingUp(resource, value.text())));
            value.warn("%s is '%s', which Kubernetes counts as %s.".formatted(value.subject(), value.text(), amount));
            return amount;
        }
    }
}
