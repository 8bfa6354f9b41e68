package io.emk.adapters.cli.quota;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.ReportOption;
import io.emk.adapters.files.internal.quota.QuotaManifests;
import io.emk.adapters.files.internal.quota.QuotaStateFile;
import io.emk.adapters.files.internal.quota.TenantPool;
import io.emk.adapters.spec.internal.text.FieldException;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.QuotaPlan.QuotaExplanation;
import io.emk.model.policy.quota.QuotaPlanner;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.policy.quota.QuotaState;
import io.emk.model.policy.quota.Scoring;
import io.emk.model.policy.quota.ScoringCriterion;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code emk allocate}. */
@Command(
        name = "allocate",
        header = "Score tenants and divide a pool's capacity among them.",
        description = "Works on files alone, and changes no cluster.",
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  emk allocate samples/tenants.yaml --explain search",
            "  emk allocate samples/tenants.csv --capacity cpu=64,memory=256Gi --output manifests"
        })
public final class AllocateCommand implements Runnable {
    private enum Format {
        TABLE,
        JSON,
        CSV,
        MANIFESTS
    }

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "EMK and Tenant manifests (YAML or JSON), a CSV of tenants, or - for standard input.")
    private List<Path> files;

    @Mixin
    private PoolOptions poolOptions;

    @Option(
            names = "--criteria",
            paramLabel = "LIST",
            description = "What to score on, such as cpu=1,priority=2: any resource, priority, latency, throughput,"
                    + " availability, qos or fairness. Default: priority=2,qos=1,fairness=1.")
    private @Nullable String criteria;

    @Option(names = "--policy", paramLabel = "NAME", description = "FairShare (the default) or ScoreProportional.")
    private @Nullable String policy;

    @Option(names = "--sharing", paramLabel = "NAME", description = "PerResource (the default) or Dominant.")
    private @Nullable String sharing;

    @Option(names = "--reclaim", paramLabel = "NAME", description = "Attrition (the default), Hold or Evict.")
    private @Nullable String reclaim;

    @Option(
            names = "--explain",
            paramLabel = "ID",
            description = "Say why this tenant gets its quota, and what would raise it.")
    private @Nullable String explained;

    @Option(
            names = "--state",
            paramLabel = "FILE",
            description = "Read the usage history from this file, if it exists, and save the new one there.")
    private @Nullable Path state;

    @Option(names = "--now", paramLabel = "TIME", description = "When the use was seen, for --state. Default: now.")
    private @Nullable Instant now;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "table (the default), json, csv, or manifests for ResourceQuotas.")
    private Format format = Format.TABLE;

    @Mixin
    private ReportOption report;

    @Mixin
    private Console console;

    @Override
    public void run() {
        Optional<QuotaStateFile> history = Optional.ofNullable(state).map(QuotaStateFile::new);
        QuotaPlan plan = plan(history.map(QuotaStateFile::load).orElse(QuotaState.EMPTY));
        Optional<QuotaExplanation> explanation = Optional.ofNullable(explained).map(plan::explain);
        plan.warnings().forEach(console::warn);
        PlanView view = new PlanView(plan);
        switch (format) {
            case TABLE ->
                explanation.ifPresentOrElse(
                        it -> it.lines().forEach(console::println), () -> view.printTables(console));
            case JSON -> console.printJson(PlanExport.json(plan, explanation, console.warnings()));
            case CSV -> PlanExport.writeCsv(plan, console.out());
            case MANIFESTS -> QuotaManifests.write(plan, console.out());
        }
        if (format == Format.CSV || format == Format.MANIFESTS) {
            explanation.ifPresent(it -> it.lines().forEach(console::note));
        }
        report.write(console, () -> view.report(explanation, console.warnings()));
        history.ifPresent(file -> file.save(plan.state()));
    }

    private QuotaPlan plan(QuotaState remembered) {
        TenantPool pool = poolOptions.read(console, files);
        QuotaSettings settings = override(pool.settings()).build();
        if (pool.size() == 0) {
            throw new IllegalArgumentException(
                    "There are no tenants in %s. Add rows, spec.tenants, or Tenant resources that the pool selects."
                            .formatted(files.size() == 1 ? files.get(0) : files));
        }
        QuotaSnapshot snapshot = pool.snapshot(Objects.requireNonNullElseGet(now, Instant::now));
        if (pool.capacity().isEmpty() && settings.policy() == QuotaSettings.Policy.FAIR_SHARE) {
            throw new IllegalArgumentException("The pool has no capacity to divide. Pass --capacity, like"
                    + " cpu=64,memory=256Gi, or state spec.capacity in an EMK resource.");
        }
        return new QuotaPlanner(settings).plan(snapshot, remembered);
    }

    private QuotaSettings.Builder override(QuotaSettings.Builder settings) {
        option("--policy", policy).ifPresent(v -> settings.policy(v.choice(QuotaSettings.Policy.class)));
        option("--sharing", sharing).ifPresent(v -> settings.sharing(v.choice(QuotaSettings.Sharing.class)));
        option("--reclaim", reclaim).ifPresent(v -> settings.reclaim(v.choice(QuotaSettings.Reclaim.class)));
        if (criteria != null) {
            Map<String, Value> weights = Value.ofList("--criteria", criteria);
            try {
                settings.scoring(Scoring.of(weights.entrySet().stream()
                        .map(entry -> ScoringCriterion.of(
                                entry.getKey(), entry.getValue().fraction()))
                        .toList()));
            } catch (IllegalArgumentException e) {
                throw e instanceof FieldException
                        ? e
                        : new IllegalArgumentException("--criteria: " + e.getMessage(), e);
            }
        }
        return settings;
    }

    private static Value option(String name, @Nullable String text) {
        return Value.ofOption(name, Objects.requireNonNullElse(text, ""));
    }
}
