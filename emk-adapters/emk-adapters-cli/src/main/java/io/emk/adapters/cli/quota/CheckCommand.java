package io.emk.adapters.cli.quota;

import io.emk.adapters.cli.console.TableOrJson;
import io.emk.adapters.cli.operator.ClusterOption;
import io.emk.adapters.files.internal.report.Table;
import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.internal.UnusableResourceException;
import io.emk.adapters.kubernetes.quota.EmkResource;
import io.emk.adapters.kubernetes.quota.QuotaReading;
import io.emk.adapters.kubernetes.quota.QuotaReading.Finding;
import io.emk.adapters.kubernetes.quota.QuotaSnapshotReader;
import io.emk.adapters.kubernetes.quota.TenantResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code emk check}. */
@Command(
        name = "check",
        header = "Say what enforcing a pool would break.",
        description = "Changes nothing, and needs no operator. The exit status is 3 if anything would break.",
        footerHeading = "%nExamples:%n",
        footer = {"  emk check --kubeconfig ~/.kube/config pool.yaml", "  emk check samples/cluster.yaml"})
public final class CheckCommand implements Callable<Integer> {
    private static final int WOULD_BREAK = 3;

    @Mixin
    private ClusterSources sources;

    @Mixin
    private TableOrJson console;

    @Override
    public Integer call() throws IOException {
        List<Class<? extends HasMetadata>> kinds = new ArrayList<>(SavedPools.KINDS);
        kinds.addAll(List.of(EmkResource.class, TenantResource.class));
        SavedPools saved = sources.read(kinds, console);
        List<EmkResource> pools = saved.pools(sources.operatorNamespace, console);
        List<Finding> findings = new ArrayList<>();
        try (Informers informers = saved.informers()) {
            QuotaSnapshotReader reader = new QuotaSnapshotReader(informers, sources.operatorNamespace);
            pools.forEach(pool -> findings.addAll(findingsOf(pool, reader)));
        }
        findings.sort(Comparator.comparing(it -> !it.breaks()));
        print(findings);
        return findings.stream().anyMatch(Finding::breaks) ? WOULD_BREAK : 0;
    }

    private List<Finding> findingsOf(EmkResource pool, QuotaSnapshotReader reader) {
        try {
            QuotaReading reading = reader.read(pool, Instant.now());
            return Stream.concat(missingRights(reading, reader).stream(), reader.findings(reading).stream())
                    .toList();
        } catch (UnusableResourceException e) {
            return List.of(
                    new Finding(true, pool.getMetadata().getName(), e.problem().message()));
        }
    }

    private List<Finding> missingRights(QuotaReading reading, QuotaSnapshotReader reader) {
        if (sources.kubeconfig == null) {
            return List.of();
        }
        try (KubernetesClient client = ClusterOption.connect(sources.kubeconfig)) {
            if (client.serviceAccounts()
                            .inNamespace(sources.operatorNamespace)
                            .withName(EmkApi.MANAGER)
                            .get()
                    == null) {
                console.note("The operator is not installed in %s, so its rights were not checked."
                        .formatted(sources.operatorNamespace));
                return List.of();
            }
            return reader.missingRights(reading, client, EmkApi.MANAGER);
        } catch (KubernetesClientException e) {
            console.warn("The operator's rights were not checked: " + Requests.describe(e));
            return List.of();
        }
    }

    private void print(List<Finding> findings) {
        if (console.isJson()) {
            Table<Finding> table = Table.of(findings)
                    .field("severity", Finding::severity)
                    .field("subject", Finding::subject)
                    .field("message", Finding::message);
            console.printJson(Map.of("findings", table));
            return;
        }
        findings.forEach(it -> console.println("%s: %s: %s".formatted(it.severity(), it.subject(), it.message())));
        if (findings.stream().noneMatch(Finding::breaks)) {
            console.println("Enforce would break nothing that EMK can see.");
        }
    }
}
