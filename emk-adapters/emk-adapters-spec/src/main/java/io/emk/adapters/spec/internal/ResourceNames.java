package io.emk.adapters.spec.internal;

import io.emk.adapters.spec.internal.text.Field;
import io.emk.adapters.spec.internal.text.Names;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.types.Resources;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names of resources that a pool's amounts may use. A slip in one would leave a tenant with no floor or ceiling. */
public final class ResourceNames {
    private static final int MOST = 1000;
    private static final List<String> USUAL = Stream.concat(
                    Stream.of(
                            "cpu",
                            "memory",
                            "disk",
                            "storage",
                            "ephemeral-storage",
                            "hugepages-2Mi",
                            "hugepages-1Gi",
                            "nvidia.com/gpu",
                            "amd.com/gpu",
                            Resources.EPC),
                    Resources.OBJECT_COUNTS.stream())
            .toList();
    private static final Pattern OPEN_ENDED =
            Pattern.compile("hugepages-\\d+[KMG]i|(?!limits\\.)[a-z0-9][-a-z0-9.]*/[A-Za-z0-9][-\\w.]*");
    private static final Pattern OTHER_WORD = Pattern.compile("(?i)v?cpus?|cores?|mem|ram|limits\\..*");

    /** Those that Kubernetes knows. */
    public static final ResourceNames KUBERNETES = new ResourceNames(List.of());

    private final List<String> known;

    /** Adds the names that a pool's capacity gives. */
    public ResourceNames(List<String> pooled) {
        known = Stream.concat(USUAL.stream(), pooled.stream()).distinct().toList();
    }

    /** Reads a field that maps resources to quantities. Null names nothing. */
    public Resources read(Field parent, String name, @Nullable Map<String, ?> quantities) {
        return read(values(parent.at(name), quantities), false);
    }

    /** Reads a capacity, which may bring in names of its own, unless they look like slips. */
    public static Resources capacity(Map<String, Value> quantities) {
        return KUBERNETES.read(quantities, true);
    }

    static Map<String, Value> values(Field mapping, @Nullable Map<String, ?> quantities) {
        if (quantities == null) {
            return Map.of();
        }
        if (quantities.size() > MOST) {
            throw mapping.error(
                    "%s names more resources than the limit of %d. Name fewer.".formatted(mapping.subject(), MOST));
        }
        Map<String, Value> values = new LinkedHashMap<>();
        quantities.forEach((resource, quantity) -> values.put(resource, mapping.at(resource, quantity)));
        return values;
    }

    private Resources read(Map<String, Value> quantities, boolean defines) {
        Resources amounts = Resources.NONE;
        for (Map.Entry<String, Value> entry : quantities.entrySet()) {
            String resource = Resources.canonicalName(entry.getKey());
            Value quantity = entry.getValue();
            if (!known.contains(resource)) {
                refuseSlip(resource, quantity, defines);
            }
            if (amounts.has(resource)) {
                throw quantity.error("%s gives %s a second time. Keep one.".formatted(quantity.subject(), resource));
            }
            amounts = amounts.with(resource, quantity.quantity(resource));
        }
        return amounts;
    }

    private void refuseSlip(String resource, Value quantity, boolean defines) {
        // Names that differ in their digits, as mig-1g.10gb and mig-2g.10gb do, are different devices.
        Optional<String> meant =
                Names.nearest(resource, known).filter(name -> digits(name).equals(digits(resource)));
        boolean possible = OPEN_ENDED.matcher(resource).matches()
                || (defines
                        && !resource.isBlank()
                        && !OTHER_WORD.matcher(resource).matches());
        if (meant.isPresent() || !possible) {
            throw quantity.error("%s is no resource that Kubernetes or the pool knows. %s"
                    .formatted(
                            quantity.subject(),
                            meant.map("Did you mean '%s'?"::formatted)
                                    .orElse("Use cpu, memory, disk, pods or a name like nvidia.com/gpu.")));
        }
    }

    private static String digits(String name) {
        return name.replaceAll("\\D", "");
    }
}
