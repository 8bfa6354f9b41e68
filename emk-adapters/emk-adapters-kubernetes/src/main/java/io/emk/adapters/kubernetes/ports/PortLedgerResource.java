package io.emk.adapters.kubernetes.ports;

import static io.fabric8.crd.generator.annotation.AdditionalPrinterColumn.Type.DATE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.internal.ports.PortLedgerStatus;
import io.emk.adapters.spec.internal.PortLedgerSpec;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.Locale;
import java.util.UUID;

/**
 * The kind {@code PortLedger}: one group's claims on node ports. EMK writes it, and deletes it with the last claim. It
 * names the group's Services, so tenants should not be allowed to read it.
 */
@Group(EmkApi.GROUP)
@Version(EmkApi.VERSION)
@Kind("PortLedger")
@AdditionalPrinterColumn(name = "Group", jsonPath = ".spec.group")
@AdditionalPrinterColumn(name = "State", jsonPath = ".status.conditions[?(@.type==\"Ready\")].reason")
@AdditionalPrinterColumn(name = "Age", jsonPath = ".metadata.creationTimestamp", type = DATE)
public final class PortLedgerResource extends CustomResource<PortLedgerSpec, PortLedgerStatus> {
    /**
     * Returns the name of a group's resource. That is the group itself, unless it has capitals, dots or underscores:
     * those are dropped or lowered, and a digest keeps such names apart.
     */
    public static String nameOf(String group) {
        String plain = group.toLowerCase(Locale.ROOT).replaceAll("[._]", "");
        return plain.equals(group) ? group : plain + "." + UUID.nameUUIDFromBytes(group.getBytes(UTF_8));
    }

    @Override
    protected PortLedgerSpec initSpec() {
        return new PortLedgerSpec();
    }
}
