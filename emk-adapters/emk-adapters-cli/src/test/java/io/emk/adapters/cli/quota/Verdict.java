package io.emk.adapters.cli.quota;

import io.emk.adapters.cli.EmkRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A row of verdicts.txt as a file. What the row says stands on line 4. */
record Verdict(String row, String pool, String yaml, String refusal) {
    private static final String HEAD = """
            ---
            {apiVersion: emk.io/v1alpha1, kind: EMK, metadata: {name: p@},
             spec: {capacity: {cpu: 10, memory: 64Gi}, tenantSelector: {matchLabels: {pool: p@}},
            """;
    private static final String OTHER = "{id: other@, cpuRequest: 9, memoryRequest: 1Gi, priority: 5}";
    private static final String TENANT =
            "---\n{apiVersion: emk.io/v1alpha1, kind: Tenant,\n\n %s}\n" + HEAD + " tenants: [" + OTHER + "]}}\n";

    static List<Verdict> all() throws IOException {
        List<Verdict> all = new ArrayList<>();
        for (String row : Files.readAllLines(Path.of("src/test/resources/verdicts.txt"))) {
            String[] cells = row.split(" *\\| *", -1);
            for (String yaml : row.startsWith("#") ? List.<String>of() : files(cells[0], cells[1])) {
                String number = Integer.toString(all.size());
                all.add(new Verdict(row, "p" + number, yaml.replace("@", number), cells[2]));
            }
        }
        return all;
    }

    private static List<String> files(String form, String fields) {
        return switch (form) {
            case "pool" ->
                List.of(HEAD
                        + " %s,\n tenants: [%s, {id: t@, memoryRequest: 2Gi, qos: {latency: 20}}]}}\n"
                                .formatted(fields, OTHER));
            case "tenants" -> List.of(HEAD + " tenants: [%s, %s]}}\n".formatted(fields, OTHER));
            case "manifest" -> List.of(TENANT.formatted(fields));
            default ->
                List.of(
                        files("tenants", "{id: t@, %s}".formatted(fields)).get(0),
                        TENANT.formatted("metadata: {name: t@, labels: {pool: p@}}, spec: {%s}".formatted(fields)));
        };
    }

    EmkRun allocate() {
        return EmkRun.withInput(yaml, "allocate", "-", "-o=json");
    }

    @Override
    public String toString() {
        return pool + ": " + row;
    }
}
