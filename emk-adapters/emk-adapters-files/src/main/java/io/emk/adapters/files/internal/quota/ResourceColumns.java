package io.emk.adapters.files.internal.quota;

import io.emk.adapters.files.internal.CsvColumn;
import io.emk.adapters.files.internal.CsvRow;
import io.emk.adapters.files.internal.CsvTable;
import io.emk.adapters.spec.internal.TenantSpec;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.types.Quantities.ResourceUnit;
import io.emk.model.types.Resources;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The columns of a table that give one kind of amount, such as the requests or the floors, by resource. */
final class ResourceColumns {
    static final String REQUEST = "request";

    // A resource's name has at most 317 characters.
    private static final int LONGEST_HEADING = 340;
    private static final String KINDS = TenantSpec.AMOUNTS.stream()
            .map(TenantSpec.Meaning::name)
            .collect(Collectors.joining("|", "(requests?|used|", ")"));
    private static final Pattern KIND_FIRST = Pattern.compile(KINDS + "[ ._-]*(.+)");
    private static final Pattern KIND_LAST = Pattern.compile("(.+?)[ ._-]*" + KINDS);

    /** What a heading such as {@code cpu}, {@code cpuRequest}, {@code min.cpu} or {@code CPU max} names. */
    record Heading(String kind, String resource) {
        static Optional<Heading> parse(CsvColumn column, Collection<String> pooled) {
            String name = column.name().toLowerCase(Locale.ROOT);
            if (name.length() > LONGEST_HEADING) {
                return Optional.empty();
            }
            Matcher first = KIND_FIRST.matcher(name);
            Matcher last = KIND_LAST.matcher(name);
            // A device's own name can begin or end like a kind, as minio.example/disk does.
            boolean ambiguous = name.contains("/") && !name.matches("(.*[ _.])?" + KINDS + "([ _.].*)?");
            if (!ambiguous && first.matches()) {
                return of(first.group(1), first.group(2), column, pooled);
            }
            if (!ambiguous && last.matches()) {
                return of(last.group(2), last.group(1), column, pooled);
            }
            return of(REQUEST, name, column, pooled);
        }

        private static Optional<Heading> of(String kind, String name, CsvColumn column, Collection<String> pooled) {
            String resource = Resources.canonicalName(name);
            boolean recognised = ResourceUnit.of(resource) != ResourceUnit.COUNT || resource.matches("pods|\\S+/\\S+");
            return pooled.stream()
                    .filter(resource::equalsIgnoreCase)
                    .findFirst()
                    .or(() -> recognised ? Optional.of(asWritten(resource, column)) : Optional.empty())
                    .map(found -> new Heading(kind.equals("requests") ? REQUEST : kind, found));
        }

        // The size in hugepages-2Mi is the one part of a resource's name that has capitals.
        private static String asWritten(String resource, CsvColumn column) {
            int at = column.name().toLowerCase(Locale.ROOT).indexOf(resource);
            return resource.startsWith("hugepages-") ? column.name().substring(at, at + resource.length()) : resource;
        }
    }

    private final Map<String, CsvColumn> columns = new TreeMap<>();
    private Resources template = Resources.NONE;
    private final String bareBytes;

    /** Takes the suffix of a bare number of bytes, which is empty unless the format says otherwise. */
    ResourceColumns(String bareBytes) {
        this.bareBytes = bareBytes;
    }

    void add(CsvTable table, String resource, CsvColumn column) {
        CsvColumn earlier = columns.putIfAbsent(resource, column);
        if (earlier != null) {
            throw table.headerError("The columns '%s' and '%s' give the same amount. Keep one."
                    .formatted(earlier.heading(), column.heading()));
        }
        template = template.with(resource, 0);
    }

    boolean has(String resource) {
        return template.has(resource);
    }

    /** Reads a row. An empty cell leaves its resource unnamed, which for a ceiling is not the same as zero. */
    Resources read(CsvRow row) {
        long[] amounts = new long[columns.size()];
        int next = 0;
        boolean complete = true;
        for (Map.Entry<String, CsvColumn> entry : columns.entrySet()) {
            Value cell = row.get(entry.getValue());
            boolean isBytes = ResourceUnit.of(entry.getKey()) == ResourceUnit.BYTES;
            complete &= !cell.isMissing();
            amounts[next++] = cell.isMissing() ? -1 : cell.quantity(entry.getKey(), isBytes ? bareBytes : "");
        }
        if (complete) {
            // Rows then share one array of names.
            return amounts.length == 0 ? Resources.NONE : template.withAmounts(amounts);
        }
        Resources stated = Resources.NONE;
        for (int i = 0; i < amounts.length; i++) {
            stated = amounts[i] < 0 ? stated : stated.with(template.names().get(i), amounts[i]);
        }
        return stated;
    }
}
