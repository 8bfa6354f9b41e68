package io.emk.adapters.cli.ports;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.Documents;
import io.emk.adapters.files.internal.Node;
import io.emk.adapters.kubernetes.ports.PortLedgerResource;
import io.emk.adapters.kubernetes.ports.PortLedgerResources;
import io.emk.adapters.spec.internal.PortLedgerSpec;
import io.emk.model.types.port.PortLedger;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads what {@code kubectl get portledgers -o yaml} prints. */
final class LedgerManifests {
    private static final ObjectMapper JSON = new ObjectMapper()
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.SKIP, Nulls.FAIL));

    private LedgerManifests() {}

    static List<PortLedger> read(Input input) {
        if (input.text().isBlank()) {
            throw input.error(0, "This is empty. Give the output of 'kubectl get portledgers -o yaml'.");
        }
        Map<String, PortLedger> byGroup = new TreeMap<>();
        Documents.forEachManifest(input, manifest -> {
            PortLedger ledger = read(manifest);
            if (byGroup.putIfAbsent(ledger.group(), ledger) != null) {
                throw manifest.error("Group '%s' has a second ledger here. Keep one.".formatted(ledger.group()));
            }
        });
        return List.copyOf(byGroup.values());
    }

    private static PortLedger read(Node manifest) {
        Node kind = manifest.get("kind");
        if (!kind.text().equals("PortLedger")) {
            throw kind.refuse("that holds no claims. Give the output of 'kubectl get portledgers -o yaml'");
        }
        PortLedgerResource resource = new PortLedgerResource();
        resource.setMetadata(new ObjectMetaBuilder()
                .withName(manifest.get("metadata", "name").text())
                .build());
        Node spec = manifest.get("spec");
        JsonNode fields = spec.toJson();
        if (spec.get("format").integer() == 1) {
            spec.allowOnly("format", "group", "claims");
            List<Node> claims = spec.get("claims").items();
            for (int i = 0; i < claims.size(); i++) {
                // The reader layer knows more spellings of a time than the cluster's store does.
                String since = claims.get(i).get("since").instant().toString();
                ((ObjectNode) fields.get("claims").get(i)).put("since", since);
            }
        }
        try {
            resource.setSpec(JSON.treeToValue(fields, PortLedgerSpec.class));
        } catch (JsonProcessingException e) {
            throw spec.error("A field of the spec has the wrong type: %s. Compare it with kubectl's output."
                    .formatted(e.getOriginalMessage()));
        }
        return spec.check(() -> PortLedgerResources.read(resource));
    }
}
