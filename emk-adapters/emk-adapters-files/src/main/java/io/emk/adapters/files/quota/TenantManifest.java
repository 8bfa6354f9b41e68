package io.emk.adapters.files.quota;

import io.emk.adapters.files.internal.Node;
import io.emk.model.types.ResourceUnit;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import java.util.List;
import java.util.stream.Stream;

/** Reads a Tenant resource, or an entry of an EMK's {@code spec.tenants}. */
final class TenantManifest {
    private static final String[] SPEC = {
        "namespace",
        "requests",
        "cpuRequest",
        "memoryRequest",
        "diskRequest",
        "min",
        "max",
        "weight",
        "priority",
        "qos",
        "parent",
        "isolation"
    };
    private static final String[] INLINE =
            Stream.concat(Stream.of("id"), Stream.of(SPEC)).toArray(String[]::new);
    private static final List<String> SHORTHANDS = List.of(Resources.CPU, Resources.MEMORY, Resources.DISK);
    private static final String OBJECT_COUNTS =
            "pods|services(\\..+)?|secrets|configmaps|persistentvolumeclaims|replicationcontrollers|resourcequotas";

    private TenantManifest() {}

    static Member resource(String source, Node manifest) {
        manifest.allowOnly("apiVersion", "kind", "metadata", "spec", "status");
        return member(
                source,
                manifest.get("metadata", "name"),
                manifest.get("spec").allowOnly(SPEC),
                used(manifest.get("status")));
    }

    static Member inline(String source, Node entry, Resources used) {
        return member(source, entry.allowOnly(INLINE).get("id"), entry, used);
    }

    /** Reads {@code used} from a status. One that a person wrote is checked for slips; the operator's may grow. */
    static Resources used(Node status) {
        if (status.get("observedGeneration").isMissing()
                && status.get("conditions").isMissing()) {
            status.allowOnly("id", "used", "observedGeneration", "pool", "score", "quota", "reason", "conditions");
        }
        return amounts(status.get("used"));
    }

    /** Reads amounts, and speaks up about a name that no quota could limit, since it is most likely a slip. */
    static Resources amounts(Node mapping) {
        mapping.fields().forEach((name, value) -> {
            if (ResourceUnit.of(name) == ResourceUnit.COUNT && !name.contains("/") && !name.matches(OBJECT_COUNTS)) {
                String problem = "%s is no resource of Kubernetes. Use cpu, memory, disk or a name like nvidia.com/gpu."
                        .formatted(value.subject());
                if (name.matches("(?i)cpus?|cores|mem(ory)?|ram|disk|storage|limits\\..*")) {
                    throw value.error(problem);
                }
                value.warn(problem);
            }
        });
        return mapping.resources();
    }

    private static Member member(String source, Node id, Node spec, Resources used) {
        Tenant.Builder tenant = TenantFields.start(id, spec::get)
                .qos(TenantFields.qos(spec.get("qos").allowOnly("latency", "throughput", "availability")::get))
                .requests(requests(spec))
                .max(amounts(spec.get("max")));
        spec.get("min").ifPresent(min -> tenant.min(amounts(spec.get("min"))));
        return new Member(tenant.build(), used, source, id.line());
    }

    private static Resources requests(Node spec) {
        Resources requests = amounts(spec.get("requests"));
        for (String resource : SHORTHANDS) {
            Node shorthand = spec.get(resource + "Request");
            if (!shorthand.isMissing()) {
                if (requests.has(resource)) {
                    throw shorthand.refuse("requests gives %s too. Keep one".formatted(resource));
                }
                requests = requests.with(resource, shorthand.quantity(resource));
            }
        }
        return requests;
    }
}
