package io.emk.adapters.cli.quota;

import io.emk.adapters.cli.console.ReportOption;
import io.emk.adapters.cli.console.TableOrJson;
import io.emk.adapters.files.internal.quota.Manifests;
import io.emk.adapters.files.internal.quota.QuotaTraces;
import io.emk.adapters.files.internal.quota.TenantPool;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.replay.internal.quota.QuotaReplay;
import io.emk.model.replay.internal.quota.QuotaReplayResult;
import io.emk.model.replay.internal.quota.QuotaTrace;
import io.emk.model.types.tenant.Tenant;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code emk replay quotas}. */
@Command(
        name = "quotas",
        header = "See what EMK's quotas would have served of a recorded history.",
        description = "Replays the trace in 60-second steps under emk, which sees only the past, and its rivals.",
        footer = "  emk replay quotas samples/trace.csv --capacity cpu=64 --report replay.html")
public final class ReplayQuotasCommand implements Runnable {
    @Parameters(
            index = "0",
            paramLabel = "TRACE",
            description =
                    "A CSV with the columns tenant, start, end and one for each resource; Alibaba's DLRM trace; or a log"
                            + " in the Standard Workload Format.")
    private Path file;

    @Parameters(
            index = "1..*",
            paramLabel = "FILE",
            description =
                    "EMK and Tenant manifests, or a CSV of tenants: the policy, floors, priorities and parents to try.")
    private List<Path> manifests = new ArrayList<>();

    @Mixin
    private PoolOptions poolOptions;

    @Option(names = "--settings", paramLabel = "FILE", description = "The same as a FILE after the trace.")
    private @Nullable Path manifest;

    @Option(
            names = "--jobs",
            description =
                    "A refused instance waits, and then runs its whole length. Otherwise it leaves at its recorded end.")
    private boolean jobs;

    @Mixin
    private ReportOption report;

    @Mixin
    private TableOrJson console;

    @Override
    public void run() {
        Stream<Path> files = Stream.concat(manifests.stream(), Stream.ofNullable(manifest));
        TenantPool pool = poolOptions.read(files.map(console::read).toList(), new Manifests(), other -> false);
        PoolOptions.warnOfLabels(pool, console);
        QuotaSettings settings = poolOptions.settings(pool).build();
        if (pool.capacity().isEmpty()) {
            throw new IllegalArgumentException("The pool has no capacity to divide. Pass --capacity, like cpu=64.");
        }
        QuotaTrace trace = QuotaTraces.read(console.read(file), pool.capacity().names());
        List<Tenant> declared = pool.snapshot(Instant.EPOCH).tenants();
        warnOfAbsent(declared, trace);
        QuotaReplayResult result =
                new QuotaReplay(trace, pool.capacity(), settings, declared, jobs).run(console.progress("Replaying"));
        if (result.steps() < 3) {
            console.warn(
                    "The trace spans %s seconds, too little for 60-second steps to tell policies apart. Bare times count seconds."
                            .formatted((float) trace.seconds()));
        }
        ReplayView view = new ReplayView(trace, pool.capacity(), result, console.warnings());
        if (console.isJson()) {
            console.printWithWarnings(view.json());
        } else {
            view.printTable(console);
        }
        report.write(console, view::report);
    }

    private void warnOfAbsent(List<Tenant> declared, QuotaTrace trace) {
        Set<String> known = new HashSet<>(trace.tenants());
        declared.forEach(tenant -> tenant.parent().ifPresent(known::add));
        List<String> absent = declared.stream()
                .filter(tenant -> !known.contains(tenant.id()) && Collections.disjoint(known, tenant.namespaces()))
                .map(Tenant::id)
                .toList();
        if (!absent.isEmpty()) {
            console.warn("The trace has no instance of '%s'%s, so such tenants stay idle. Its own names are like '%s'."
                    .formatted(
                            absent.get(0),
                            absent.size() > 1 ? " or " + (absent.size() - 1) + " more" : "",
                            trace.tenants().get(0)));
        }
    }
}
