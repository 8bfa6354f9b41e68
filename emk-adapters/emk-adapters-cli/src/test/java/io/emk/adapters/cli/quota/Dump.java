package io.emk.adapters.cli.quota;

import io.emk.adapters.cli.EmkRun;
import java.util.stream.Stream;

/** A cluster of one node with 16 CPUs and 64Gi, as a file, to which a test adds objects in YAML's flow style. */
final class Dump {
    static final String NO_REQUESTS = "spec: {containers: [{name: c}]}";

    private final StringBuilder yaml = new StringBuilder();

    Dump() {
        add(
                "v1",
                "Node",
                "node",
                "status: {allocatable: {cpu: 16, memory: 64Gi}, conditions: [{type: Ready, status: 'True'}]}");
    }

    static String requesting(Object cpu) {
        return "containers: [{name: c, resources: {requests: {cpu: %s, memory: 1Mi}}}]".formatted(cpu);
    }

    /** The place is a name or {@code namespace/name}, and may go on with further fields of the metadata. */
    Dump add(String apiVersion, String kind, String place, String rest) {
        String metadata =
                place.matches("[\\w-]+/.*") ? "namespace: " + place.replaceFirst("/", ", name: ") : "name: " + place;
        yaml.append("--- {apiVersion: %s, kind: %s, metadata: {%s}, %s}\n".formatted(apiVersion, kind, metadata, rest));
        return this;
    }

    Dump namespace(String place) {
        return add("v1", "Namespace", place, "spec: {}");
    }

    Dump quota(String place, String spec) {
        return add("v1", "ResourceQuota", place, "spec: {%s}".formatted(spec));
    }

    Dump pod(String place, Object cpu) {
        return add("v1", "Pod", place, "spec: {nodeName: node, %s}".formatted(requesting(cpu)));
    }

    Dump job(String place, int pods) {
        return add(
                "batch/v1",
                "Job",
                place,
                "spec: {parallelism: %d, template: {spec: {%s}}}".formatted(pods, requesting(1)));
    }

    Dump pool(String spec) {
        return add("emk.io/v1alpha1", "EMK", "main", "spec: {%s}".formatted(spec));
    }

    Dump append(String manifests) {
        yaml.append("---\n").append(manifests);
        return this;
    }

    EmkRun run(String command, String... options) {
        return EmkRun.withInput(
                yaml.toString(),
                Stream.concat(Stream.of(command, "-"), Stream.of(options)).toArray());
    }
}
