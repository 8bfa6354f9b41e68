package io.emk.adapters.files.internal.quota;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.CsvColumn;
import io.emk.adapters.files.internal.CsvRow;
import io.emk.adapters.files.internal.CsvTable;
import io.emk.adapters.files.internal.quota.ResourceColumns.Heading;
import io.emk.adapters.spec.internal.Targets;
import io.emk.adapters.spec.internal.TenantSpec;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.types.tenant.Tenant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a table with one tenant in each row. */
final class TenantTable {
    private static final List<String> FIELDS = Stream.concat(
                    TenantSpec.SCALARS.stream().map(TenantSpec.Meaning::name),
                    Stream.of("latency", "throughput", "availability"))
            .toList();
    private static final List<String> KNOWN = Stream.of(
                    List.of("id", "cpu", "memory", "disk", "nvidia.com/gpu", "min.cpu", "max.cpu", "used.cpu"), FIELDS)
            .flatMap(List::stream)
            .toList();

    private final Input input;
    private final CsvTable table;
    private final CsvColumn id;
    private final Map<String, CsvColumn> fields = new HashMap<>();
    private final Map<String, ResourceColumns> amounts = new HashMap<>();

    TenantTable(Input input, Collection<String> pooled) {
        this.input = input;
        table = CsvTable.of(input, KNOWN.toArray(String[]::new));
        id = table.column("id", "name", "tenant", "tenantId");
        FIELDS.forEach(field -> fields.put(field, table.optionalColumn(field, "qos." + field)));
        for (CsvColumn column : table.columns()) {
            boolean isNote = column.heading().isEmpty() || column.isNote() || column.isRowNumber();
            if (!isNote && !column.equals(id) && !fields.containsValue(column)) {
                Heading heading = Heading.parse(column, pooled)
                        .orElseThrow(() -> table.unknownColumn(column, KNOWN, "To have it ignored, put # before it."));
                amounts(heading.kind()).add(table, heading.resource(), column);
            }
        }
    }

    void forEach(BiConsumer<Tenant, Member> action) {
        table.forEachRow(row -> action.accept(
                row.check(() -> tenant(row)), new Member(amounts("used").read(row), input, row.line())));
    }

    private Tenant tenant(CsvRow row) {
        Function<String, Value> cells = field -> row.get(Objects.requireNonNull(fields.get(field)));
        String name = row.get(id).text();
        row.labelled(name);
        Tenant.Builder tenant = Tenant.builder(name);
        TenantSpec.SCALARS.forEach(
                it -> cells.apply(it.name()).ifPresent(v -> it.setter().accept(tenant, v)));
        TenantSpec.AMOUNTS.forEach(
                it -> it.setter().accept(tenant, amounts(it.name()).read(row)));
        return tenant.qos(Targets.read(cells.apply("latency"), cells.apply("throughput"), cells.apply("availability")))
                .requests(amounts(ResourceColumns.REQUEST).read(row))
                .build();
    }

    private ResourceColumns amounts(String kind) {
        return amounts.computeIfAbsent(kind, unused -> new ResourceColumns(""));
    }
}
