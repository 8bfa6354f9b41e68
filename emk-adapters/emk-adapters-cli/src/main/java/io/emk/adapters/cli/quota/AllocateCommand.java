package io.emk.adapters.cli.quota;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.ReportOption;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.Documents;
import io.emk.adapters.files.internal.quota.QuotaManifests;
import io.emk.adapters.files.internal.quota.QuotaStateFile;
import io.emk.adapters.files.internal.quota.TenantPool;
import io.emk.adapters.files.internal.report.CsvOutput;
import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.quota.EmkResource;
import io.emk.adapters.kubernetes.quota.QuotaReading;
import io.emk.adapters.kubernetes.quota.QuotaSnapshotReader;
import io.emk.adapters.spec.Problem;
import io.emk.adapters.spec.internal.Quantity;
import io.emk.adapters.spec.internal.text.FieldException;
import io.emk.adapters.spec.internal.text.Spelling;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.policy.quota.QuotaExplanation;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.QuotaPlanner;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.QuotaSnapshot;
import io.emk.model.policy.quota.QuotaState;
import io.emk.model.policy.quota.Scoring;
import io.emk.model.policy.quota.ScoringCriterion;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Node;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code emk allocate}. */
@Command(
        name = "allocate",
        header = "Score tenants and divide a pool's capacity among them.",
        description =
                "Works on files alone, and changes no cluster. Given a cluster's nodes, pods and workloads, it plans as the operator would.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  emk allocate samples/tenants.yaml --explain search",
            "  emk allocate samples/cluster.yaml",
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
            description = "EMK and Tenant manifests (YAML or JSON), what 'kubectl get -A -o yaml' prints, a CSV of"
                    + " tenants, or - for standard input.")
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
    private String policy = "";

    @Option(names = "--sharing", paramLabel = "NAME", description = "PerResource (the default) or Dominant.")
    private String sharing = "";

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
            case JSON -> console.printWithWarnings(PlanExport.json(plan, explanation));
            case CSV -> CsvOutput.write(PlanExport.csv(plan), console.out());
            case MANIFESTS -> QuotaManifests.write(plan, console.out());
        }
        if (format == Format.CSV || format == Format.MANIFESTS) {
            explanation.ifPresent(it -> it.lines().forEach(console::note));
        }
        report.write(console, () -> view.report(explanation, console.warnings()));
        history.ifPresent(file -> file.save(plan.state()));
    }

    private QuotaPlan plan(QuotaState remembered) {
        List<Input> inputs = files.stream().map(console::read).toList();
        boolean hasTables = !inputs.stream().allMatch(Documents::areIn);
        SavedPools saved = new SavedPools();
        // A table's tenants have no place in a cluster.
        TenantPool pool =
                poolOptions.read(inputs, saved.manifests, it -> !hasTables && saved.cluster.read(it, SavedPools.KINDS));
        QuotaSettings settings = override(poolOptions.settings(pool)).build();
        Instant time = Objects.requireNonNullElseGet(now, Instant::now);

        // Namespaces alone say nothing of use, which the statuses of declared tenants may.
        boolean isCluster = saved.cluster.all(HasMetadata.class).stream()
                .anyMatch(it -> !(it instanceof Namespace) || pool.followsLabels() || pool.size() == 0);
        QuotaSnapshot snapshot = isCluster ? asTheOperatorReads(saved, pool, settings, time) : pool.snapshot(time);
        if (!isCluster) {
            PoolOptions.warnOfLabels(pool, console);
            if (!saved.cluster.all(Namespace.class).isEmpty()) {
                console.warn(
                        "The Namespaces were skipped, since the pool selects none by label and no pods are given.");
            }
        }
        if (snapshot.tenants().isEmpty()) {
            throw new IllegalArgumentException(
                    "There are no tenants in %s. Add rows, spec.tenants, or Tenant resources or Namespaces that the pool selects."
                            .formatted(files.size() == 1 ? files.get(0) : files));
        }
        if (snapshot.capacity().isEmpty() && settings.policy() == QuotaSettings.Policy.FAIR_SHARE) {
            throw new IllegalArgumentException("The pool has no capacity to divide. Pass --capacity, like"
                    + " cpu=64,memory=256Gi, or state spec.capacity in an EMK resource.");
        }
        return new QuotaPlanner(settings).plan(snapshot, remembered);
    }

    private QuotaSnapshot asTheOperatorReads(
            SavedPools saved, TenantPool declared, QuotaSettings settings, Instant time) {
        EmkResource pool = saved.pools(TenantPool.OPERATOR_NAMESPACE, console).stream()
                .filter(it -> it.getMetadata().getName().equals(declared.name()))
                .findFirst()
                .orElseThrow();
        // These options bear on what is read.
        pool.getSpec().policy = Spelling.of(settings.policy());
        pool.getSpec().reclaim = Spelling.of(settings.reclaim());
        // Without Nodes, the capacity in the pool's status stands in. It has the reserve and the growth in it already.
        if (!declared.capacity().isEmpty()
                && (!poolOptions.capacity().isEmpty()
                        || saved.cluster.all(Node.class).isEmpty())) {
            pool.getSpec().capacity = Quantity.of(declared.capacity());
            pool.getSpec().reserve = null;
            pool.getSpec().growth = null;
        }
        try (Informers informers = saved.informers()) {
            QuotaReading reading = new QuotaSnapshotReader(informers, TenantPool.OPERATOR_NAMESPACE).read(pool, time);
            Stream.concat(
                            reading.members().stream()
                                    .flatMap(member -> member.problem().stream()
                                            .filter(it -> !reading.leftovers().containsValue(it))
                                            .map(it -> "Tenant '%s': %s".formatted(member.id(), it.message()))),
                            reading.leftovers().values().stream().map(Problem::message))
                    .forEach(console::warn);
            return reading.snapshot();
        }
    }

    private QuotaSettings.Builder override(QuotaSettings.Builder settings) {
        Value.ofOption("--policy", policy).ifPresent(v -> settings.policy(v.choice(QuotaSettings.Policy.class)));
        Value.ofOption("--sharing", sharing).ifPresent(v -> settings.sharing(v.choice(QuotaSettings.Sharing.class)));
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
}
