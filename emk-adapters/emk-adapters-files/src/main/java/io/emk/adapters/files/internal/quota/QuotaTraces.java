package io.emk.adapters.files.internal.quota;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.CsvColumn;
import io.emk.adapters.files.internal.CsvRow;
import io.emk.adapters.files.internal.CsvTable;
import io.emk.adapters.files.internal.quota.ResourceColumns.Heading;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.replay.internal.quota.QuotaTrace;
import io.emk.model.types.Resources;
import java.text.Normalizer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Reads the instances that tenants ran: a table of tenant, start, end and resources, Alibaba's DLRM trace, or a log in the Standard Workload Format. */
public final class QuotaTraces {
    private static final String GPU = "nvidia.com/gpu";
    // Three years of seconds: a number below it is an offset, and one above it is Unix time.
    private static final double UNIX_TIME = 1e8;
    private static final double UNIX_MILLIS = 1e11;
    private static final Pattern DATE =
            Pattern.compile("\\d[-/]\\w|^\\d\\d?\\.\\d\\d?\\.\\d|^\\d{4}\\.\\d\\d?\\.\\d| \\d{4}\\b");

    private boolean sawOffset;
    private boolean sawDate;

    private QuotaTraces() {}

    /**
     * Reads a trace. A time is seconds, a duration such as {@code 90m}, or a date. An empty start is before the trace,
     * and an empty end after it.
     *
     * @param resources those to read; each needs a column, and other columns are ignored
     * @throws io.emk.adapters.files.InputException if a column is missing, a cell is refused or there is no row
     */
    public static QuotaTrace read(Input input, Collection<String> resources) {
        if (StandardWorkload.isIn(input)) {
            return StandardWorkload.read(input, resources);
        }
        CsvTable table = CsvTable.of(input, "tenant", "start", "end", "app_name", "creation_time", "deletion_time");
        boolean hasTenant = table.optionalColumn("tenant").isPresent();
        CsvColumn tenant =
                hasTenant ? table.column("tenant") : table.column("tenant", "tenantId", "app_name", "namespace");
        CsvColumn start = table.column("start", "startTime", "creation_time");
        CsvColumn end = table.column("end", "endTime", "deletion_time");
        ResourceColumns requests =
                requests(table, resources, tenant.isNamed("app_name") && start.isNamed("creation_time"));
        QuotaTraces clock = new QuotaTraces();
        QuotaTrace.Builder trace = QuotaTrace.builder();
        Set<String> unrequested = new TreeSet<>(resources);
        Set<String> seen = new HashSet<>();
        Map<String, String> spellings = new HashMap<>();
        table.forEachRow(row -> {
            double from = row.get(start).optional(clock::seconds).orElse(Double.NEGATIVE_INFINITY);
            double to = row.get(end).optional(clock::seconds).orElse(Double.POSITIVE_INFINITY);
            if (to < from) {
                throw row.get(end)
                        .refuse("that is before the start, '%s'. Mend one of them"
                                .formatted(row.get(start).text()));
            }
            Resources request = requests.read(row);
            if (!unrequested.isEmpty()) {
                unrequested.removeIf(request::has);
            }
            noteSpelling(row, row.get(tenant).text(), seen, spellings);
            row.check(() -> trace.add(row.get(tenant).text(), from, to, request));
        });
        if (seen.isEmpty()) {
            throw table.headerError("The trace has no instance. Add a row for each.");
        }
        unrequested.forEach(
                resource -> input.warn(0, "The column for %s is empty, so none is requested.".formatted(resource)));
        return trace.build();
    }

    private static void noteSpelling(CsvRow row, String id, Set<String> seen, Map<String, String> spellings) {

        if (seen.add(id)) {
            String folded = Normalizer.normalize(id, Normalizer.Form.NFKC)
                    .toLowerCase(Locale.ROOT)
                    .replaceFirst("\\.$", "");
            String earlier = spellings.putIfAbsent(folded, id);
            if (earlier != null) {
                throw row.error(
                        "'%s' and '%s' may be one tenant. Spell them alike, or more differently if they are two."
                                .formatted(earlier, id));
            }
        }
    }

    // Alibaba's trace counts memory and disk in GiB, and calls NVIDIA's devices gpu.
    private static ResourceColumns requests(CsvTable table, Collection<String> resources, boolean isAlibaba) {
        ResourceColumns requests = new ResourceColumns(isAlibaba ? "Gi" : "");
        List<String> missing = new ArrayList<>(resources);
        for (CsvColumn column : table.columns()) {
            Heading.parse(column, resources)
                    .filter(heading ->
                            heading.kind().equals(ResourceColumns.REQUEST) && resources.contains(heading.resource()))
                    .ifPresent(heading -> requests.add(table, heading.resource(), column));
        }
        if (resources.contains(GPU) && !requests.has(GPU)) {
            requests.add(table, GPU, table.column(GPU, "gpu", "gpu_request"));
        }
        missing.removeIf(requests::has);
        if (!missing.isEmpty()) {
            throw table.headerError("The capacity names %s, for which there is no column. Add one, or leave it out."
                    .formatted(missing.get(0)));
        }
        return requests;
    }

    private double seconds(Value time) {
        double seconds = secondsOnOwnClock(time);
        sawOffset |= seconds < UNIX_TIME;
        sawDate |= seconds >= UNIX_TIME;
        if (sawOffset && sawDate) {
            throw time.refuse("the trace has both dates and times counted from its start. Use one kind throughout");
        }
        return seconds;
    }

    private static double secondsOnOwnClock(Value time) {
        if (!DATE.matcher(time.text()).find()) {
            if (!time.isNumeric() || !time.unit().isEmpty()) {
                return time.duration(ChronoUnit.SECONDS).toNanos() / 1e9;
            }
            double count = time.number();
            while (count >= UNIX_MILLIS) {
                count /= 1000;
            }
            return count;
        }
        Instant instant = time.instant();
        return instant.getEpochSecond() + instant.getNano() / 1e9;
    }
}
