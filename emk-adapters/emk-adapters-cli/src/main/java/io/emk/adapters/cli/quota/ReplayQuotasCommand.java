package io.emk.adapters.cli.quota;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.OutputOption;
import io.emk.adapters.cli.console.ReportOption;
import io.emk.adapters.files.internal.quota.QuotaTraces;
import io.emk.adapters.files.internal.quota.TenantPool;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.replay.quota.QuotaReplay;
import io.emk.model.replay.quota.QuotaReplayResult;
import io.emk.model.replay.quota.QuotaTrace;
import java.nio.file.Path;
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
        description = "Replays the trace in 60-second steps under emk, which sees only the past, and three rivals.",
        sortOptions = false,
        footerHeading = "%nExample:%n",
        footer = "  emk replay quotas samples/trace.csv --capacity cpu=64 --report replay.html")
public final class ReplayQuotasCommand implements Runnable {
    @Parameters(
            paramLabel = "TRACE",
            description =
                    "A CSV with the columns tenant, start, end and one for each resource; or Alibaba's DLRM trace.")
    private Path file;

    @Mixin
    private PoolOptions poolOptions;

    @Option(
            names = "--settings",
            paramLabel = "FILE",
            description = "An EMK manifest whose policy and capacity to use. Its tenants play no part.")
    private @Nullable Path manifest;

    @Mixin
    private OutputOption output;

    @Mixin
    private ReportOption report;

    @Mixin
    private Console console;

    @Override
    public void run() {
        TenantPool pool = poolOptions.read(console, Stream.ofNullable(manifest).toList());
        QuotaSettings settings = pool.settings().build();
        if (pool.capacity().isEmpty()) {
            throw new IllegalArgumentException("The pool has no capacity to divide. Pass --capacity, like cpu=64.");
        }
        QuotaTrace trace = QuotaTraces.read(console.read(file), pool.capacity().names());
        QuotaReplayResult result = new QuotaReplay(trace, pool.capacity(), settings).run(console.progress("Replaying"));
        if (result.steps() < 3) {
            console.warn(
                    "The trace spans %s seconds, too little for 60-second steps to tell policies apart. Bare times count seconds."
                            .formatted((float) trace.seconds()));
        }
        ReplayView view = new ReplayView(trace, pool.capacity(), result, console.warnings());
        if (output.isJson()) {
            console.printJson(view.json());
        } else {
            view.printTable(console);
        }
        report.write(console, view::report);
    }
}
