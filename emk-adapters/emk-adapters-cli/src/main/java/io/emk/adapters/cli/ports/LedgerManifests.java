package io.emk.adapters.cli.ports;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.Binding;
import io.emk.adapters.files.internal.Document;
import io.emk.adapters.files.internal.Documents;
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

    private static PortLedger read(Document manifest) {
        Document kind = manifest.get("kind");
        if (!kind.text().equals("PortLedger")) {
            throw kind.refuse("that holds no claims. Give the output of 'kubectl get portledgers -o yaml'");
        }
        PortLedgerResource resource = new PortLedgerResource();
        resource.setMetadata(new ObjectMetaBuilder()
                .withName(manifest.get("metadata", "name").text())
                .build());
        Document spec = manifest.get("spec");
        PortLedgerSpec bound = new PortLedgerSpec();
        // A later format is refused by its number, whatever its fields.
        bound.format = (int) spec.get("format").integer();
        resource.setSpec(bound.format == 1 ? Binding.bind(spec, PortLedgerSpec.class) : bound);
        return spec.check(() -> PortLedgerResources.read(resource));
    }
}
