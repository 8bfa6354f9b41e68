package io.emk.adapters.cli.quota;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.emk.adapters.cli.EmkRun;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.Documents;
import io.emk.adapters.files.internal.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The same YAML works offline, so a field that is added to a CRD must be known to {@code emk allocate} too. */
class OfflineFieldsTest {
    @Test
    void everyFieldOfBothResourcesIsAccepted() throws IOException {
        ObjectNode tenant = emptyManifest("Tenant");
        ObjectNode pool = emptyManifest("EMK");
        assertThat(pool.get("spec").has("tenantSelector")).isTrue();
        ((ObjectNode) pool.at("/spec/tenants/0")).put("id", "inline");
        ((ObjectNode) pool.at("/status/tenants/0")).put("id", "inline");
        ((ObjectNode) pool.at("/spec/criteria/0")).put("name", "priority");
        ((ObjectNode) pool.get("spec")).putObject("tenantSelector");

        JsonNode result = EmkRun.withInput(pool + "\n" + tenant, "allocate", "-", "--capacity=cpu=1", "-o=json")
                .json();

        assertThat(result.findValuesAsText("id")).containsExactly("inline", "x");
    }

    private static ObjectNode emptyManifest(String kind) throws IOException {
        List<Path> files;
        try (Stream<Path> folder = Files.list(Path.of("../..", "deploy", "crds"))) {
            files = folder.filter(file -> file.toString().endsWith(".yaml")).toList();
        }
        Node crd = files.stream()
                .flatMap(file -> Documents.read(Input.read(file, warning -> {})).stream())
                .filter(it -> it.get("spec", "names", "kind")
                        .optional(name -> name.text().equals(kind))
                        .orElse(false))
                .findFirst()
                .orElseThrow();
        ObjectNode manifest =
                (ObjectNode) empty(crd.get("spec", "versions").items().get(0).get("schema", "openAPIV3Schema"));
        manifest.put("kind", kind).putObject("metadata").put("name", "x");
        return manifest;
    }

    private static JsonNode empty(Node schema) {
        JsonNodeFactory json = JsonNodeFactory.instance;
        if (!schema.get("items", "properties").isMissing()) {
            return json.arrayNode().add(empty(schema.get("items")));
        }
        ObjectNode object = json.objectNode();
        schema.get("properties").fields().forEach((name, field) -> object.set(name, empty(field)));
        return object.isEmpty() ? json.nullNode() : object;
    }
}
