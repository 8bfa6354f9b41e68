package io.emk.adapters.cli.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.emk.adapters.files.internal.Document;
import io.emk.adapters.spec.internal.text.Value;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Fills in what an API server would have, so that a manifest which none has stored counts as it would there. */
final class ServerDefaults {
    private static final Set<String> REPLICATED = Set.of("Deployment", "ReplicaSet", "StatefulSet");

    private ServerDefaults() {}

    /** Changes the tree, which is a copy of the manifest. */
    static void fillIn(Document manifest, ObjectNode tree) {
        String kind = manifest.get("kind").text();
        if (REPLICATED.contains(kind) || kind.equals("Job") || kind.equals("DaemonSet")) {
            require(manifest.get("spec", "template", "spec", "containers"));
        } else if (kind.equals("CronJob")) {
            require(manifest.get("spec", "jobTemplate", "spec", "template", "spec", "containers"));
        } else if (kind.equals("LimitRange")) {
            require(manifest.get("spec", "limits"));
            tree.at("/spec/limits").forEach(ServerDefaults::fillInRequests);
        } else if (kind.equals("Service")) {
            require(manifest.get("spec"));
        }
        String size = REPLICATED.contains(kind) ? "replicas" : "parallelism";
        if ((REPLICATED.contains(kind) || kind.equals("Job"))
                && manifest.get("spec", size).isMissing()) {
            tree.withObjectProperty("spec").put(size, 1);
        }
        // A quota's version is compared with others, and a pod's times are counted with.
        manifest.get("metadata", "resourceVersion").ifPresent(Value::integer);
        for (String time : List.of("creationTimestamp", "deletionTimestamp")) {
            manifest.get("metadata", time)
                    .ifPresent(it -> tree.withObjectProperty("metadata")
                            .put(time, it.instant().toString()));
        }
    }

    /** A default request falls back on the default limit, that on the maximum, and failing all on the minimum. */
    private static void fillInRequests(JsonNode item) {
        if (item instanceof ObjectNode limits) {
            ObjectNode requests = limits.objectNode();
            Stream.of("min", "max", "default", "defaultRequest")
                    .forEach(it -> limits.path(it).forEachEntry(requests::set));
            limits.set("defaultRequest", requests);
        }
    }

    private static void require(Document field) {
        if (field.isMissing()) {
            throw field.error(field.subject() + " is missing. Add it, or check the indentation.");
        }
    }
}
