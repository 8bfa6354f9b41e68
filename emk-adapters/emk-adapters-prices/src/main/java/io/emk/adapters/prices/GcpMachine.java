package io.emk.adapters.prices;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a predefined Compute Engine machine is billed for. The catalogue prices only the parts. */
final class GcpMachine {
    /** So many of the SKU whose description, up to " running in", matches. */
    record Part(Pattern description, String unit, BigDecimal count) {}

    private static final Pattern PREDEFINED = Pattern.compile("([a-z0-9]+)-(standard|highmem|highcpu)-(\\d{1,3})");
    private static final Pattern A2 = Pattern.compile("a2-highgpu-([1248])g");
    private static final List<String> CLASSES = List.of("standard", "highmem", "highcpu");
    // GiB for each vCPU, in the order of CLASSES.
    private static final List<String> LEAN = List.of("4", "8", "1");
    private static final List<String> ROOMY = List.of("4", "8", "2");
    private static final Map<String, List<String>> MEMORY = Map.of(
            "n1", List.of("3.75", "6.5", "0.9"),
            "e2", LEAN,
            "n2", LEAN,
            "n2d", LEAN,
            "t2a", LEAN,
            "t2d", LEAN,
            "c2d", ROOMY,
            "c3", ROOMY,
            "c3d", ROOMY,
            "n4", ROOMY);

    // The GiB of the machines that do not follow their family's ratio.
    private static final Map<String, Integer> ODD_SIZES = Map.of(
            "n2-highmem-128", 864,
            "c3d-highcpu-30", 59,
            "c3d-highcpu-60", 118,
            "c3d-highcpu-90", 177,
            "c3d-highcpu-180", 354,
            "c3d-highcpu-360", 708);

    private GcpMachine() {}

    /** Returns the parts of a machine type, or none if its shape is not known. */
    static List<Part> parts(String type) {
        Matcher a2 = A2.matcher(type);
        if (a2.matches()) {
            long gpus = Long.parseLong(a2.group(1));
            Pattern gpu = Pattern.compile("Nvidia Tesla A100 GPU( attached to (Spot )?[Pp]reemptible VMs)?");
            return List.of(
                    part("a2", "Core", "h", BigDecimal.valueOf(12 * gpus)),
                    part("a2", "Ram", "GiBy.h", BigDecimal.valueOf(85 * gpus)),
                    new Part(gpu, "h", BigDecimal.valueOf(gpus)));
        }
        Matcher name = PREDEFINED.matcher(type);
        List<String> memory = name.matches() ? MEMORY.get(name.group(1)) : null;
        if (memory == null) {
            return List.of();
        }
        BigDecimal cores = new BigDecimal(name.group(3));
        BigDecimal gibibytes = ODD_SIZES.containsKey(type)
                ? BigDecimal.valueOf(ODD_SIZES.get(type))
                : cores.multiply(new BigDecimal(memory.get(CLASSES.indexOf(name.group(2)))));
        return List.of(part(name.group(1), "Core", "h", cores), part(name.group(1), "Ram", "GiBy.h", gibibytes));
    }

    // The whole description must match, which leaves out N2D for N2, and the Custom and Sole Tenancy SKUs.
    private static Part part(String family, String resource, String unit, BigDecimal count) {
        String description =
                "(Spot )?(Preemptible )?%s( AMD| Arm| Predefined)? Instance %s".formatted(family, resource);
        return new Part(Pattern.compile(description, Pattern.CASE_INSENSITIVE), unit, count);
    }
}
