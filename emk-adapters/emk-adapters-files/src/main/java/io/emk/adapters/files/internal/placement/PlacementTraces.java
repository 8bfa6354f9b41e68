package io.emk.adapters.files.internal.placement;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.CsvColumn;
import io.emk.adapters.files.internal.CsvRow;
import io.emk.adapters.files.internal.CsvTable;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.types.Resources;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import io.emk.model.types.node.Requirement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Reads tables of nodes and of pods, in the columns of Alibaba's GPU trace of 2023. In place of {@code cpu_milli} and
 * {@code memory_mib} a table may have {@code cpu} and {@code memory}, as Kubernetes quantities. Other columns are
 * ignored. Both methods throw {@link io.emk.adapters.files.InputException} for a malformed or empty table.
 */
public final class PlacementTraces {
    /** The resource under which GPUs are counted, whole. */
    public static final String GPU = "nvidia.com/gpu";

    private static final String GPU_MODEL = "nvidia.com/gpu.product";

    private PlacementTraces() {}

    /** Reads {@code sn} or {@code name}, the amounts, and optionally {@code gpu} and its {@code model}. */
    public static List<ClusterNode> nodes(Input input) {
        CsvTable table = CsvTable.of(input, "sn", "name", "cpu_milli", "cpu");
        CsvColumn name = table.column("sn", "name", "node");
        CsvColumn model = table.optionalColumn("model");
        Function<CsvRow, Resources> amounts = amounts(input, table);
        return rows(input, table, "nodes", ClusterNode::name, row -> {
            ClusterNode.Builder node = ClusterNode.builder(row.get(name).text()).allocatable(amounts.apply(row));
            row.get(model).optional(Value::text).ifPresent(text -> node.labels(Map.of(GPU_MODEL, text)));
            return node.build();
        });
    }

    /**
     * Reads {@code name}, the amounts, and optionally {@code num_gpu}, {@code gpu_spec} (the allowed models, between
     * bars) and {@code tenant}, in the order of the file. If none of the nodes states a model, any GPU will do.
     */
    public static List<PodRequest> pods(Input input, List<ClusterNode> nodes) {
        CsvTable table = CsvTable.of(input, "name", "cpu_milli", "cpu");
        CsvColumn name = table.column("name", "pod");
        CsvColumn tenant = table.optionalColumn("tenant", "namespace");
        CsvColumn models = table.optionalColumn("gpu_spec");
        boolean modelsKnown = nodes.stream().anyMatch(node -> node.labels().containsKey(GPU_MODEL));
        if (models.isPresent() && !modelsKnown) {
            input.warn(0, "No node states its GPUs' model, so gpu_spec is not used.");
        }
        Function<CsvRow, Resources> amounts = amounts(input, table);
        return rows(input, table, "pods", PodRequest::id, row -> {
            String namespace = row.get(tenant).optional(Value::text).orElse("default");
            PodRequest.Builder pod = PodRequest.builder(namespace, row.get(name).text());
            row.get(models).optional(Value::text).filter(text -> modelsKnown).ifPresent(text -> {
                List<String> allowed =
                        Stream.of(text.split("\\|", -1)).map(String::strip).toList();
                pod.affinityTerm(List.of(new Requirement(GPU_MODEL, Requirement.Operator.IN, allowed)));
            });
            return pod.requests(amounts.apply(row)).build();
        });
    }

    private static Function<CsvRow, Resources> amounts(Input input, CsvTable table) {
        CsvColumn cpu = table.column("cpu_milli", "cpu");
        CsvColumn memory = table.column("memory_mib", "memory");
        CsvColumn gpu = table.optionalColumn("num_gpu", "gpu", "gpus", GPU);
        if (!gpu.isPresent()) {
            input.warn(0, "There is no column num_gpu or gpu, so no GPUs are counted.");
        }
        String cpuSuffix = cpu.isNamed("cpu_milli") ? "m" : "";
        String memorySuffix = memory.isNamed("memory_mib") ? "Mi" : "";
        return row -> Resources.of(Resources.CPU, row.get(cpu).quantity(Resources.CPU, cpuSuffix))
                .with(Resources.MEMORY, row.get(memory).quantity(Resources.MEMORY, memorySuffix))
                .with(GPU, row.get(gpu).optional(count -> count.quantity(GPU)).orElse(0L));
    }

    private static <T> List<T> rows(
            Input input, CsvTable table, String what, Function<T, String> id, Function<CsvRow, T> reader) {
        List<T> items = new ArrayList<>();
        Map<String, Long> lines = new HashMap<>();
        table.forEachRow(row -> {
            T item = row.check(() -> reader.apply(row));
            Long earlier = lines.putIfAbsent(id.apply(item), row.line());
            if (earlier != null) {
                throw row.error("'%s' is on line %d too. Rename or remove one.".formatted(id.apply(item), earlier));
            }
            items.add(item);
        });
        if (items.isEmpty()) {
            throw input.error(0, "There are no %s below the header. Add a row for each.".formatted(what));
        }
        return items;
    }
}
