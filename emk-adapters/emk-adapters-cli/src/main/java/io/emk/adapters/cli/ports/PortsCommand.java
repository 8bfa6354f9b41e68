package io.emk.adapters.cli.ports;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.OutputOption;
import io.emk.adapters.cli.console.Table;
import io.emk.adapters.cli.operator.ClusterOption;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.Documents;
import io.emk.adapters.files.ports.PortLedgerFile;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.ports.PortLedgerResources;
import io.emk.model.types.port.PortClaim;
import io.emk.model.types.port.PortClaim.State;
import io.emk.model.types.port.PortLedger;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code emk ports}: lists who holds each node port and who waits for it. */
@Command(
        name = "ports",
        header = "List who holds each node port, and who waits for it.",
        description = "Reads the ledgers of a cluster, or of FILE. It changes nothing.",
        footerHeading = "%nExample:%n",
        footer = {"  emk ports samples/ports.ledger", "  emk ports --kubeconfig ~/.kube/config --group class-a"})
public final class PortsCommand implements Callable<Integer> {
    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "A ledger file, or PortLedger resources in YAML or JSON. '-' is standard input.")
    private @Nullable Path file;

    @Option(names = "--group", paramLabel = "NAME", description = "List only this group.")
    private @Nullable String group;

    @Mixin
    private ClusterOption cluster;

    @Mixin
    private OutputOption output;

    @Mixin
    private Console console;

    @Spec
    private CommandSpec command;

    record Claim(
            String namespace,
            String name,
            @Nullable String uid,
            String type,
            long order,
            String state,
            @Nullable Integer nodePort,
            String since) {
        static Claim of(PortClaim claim) {
            return new Claim(
                    claim.service().namespace(),
                    claim.service().name(),
                    claim.uid().orElse(null),
                    claim.type().toString(),
                    claim.order(),
                    claim.state().toString(),
                    claim.state() == State.PENDING ? null : claim.currentPort(),
                    claim.since().truncatedTo(ChronoUnit.SECONDS).toString());
        }
    }

    /** The waiting claims are newest first. */
    record Port(
            int port,
            String group,
            @Nullable Claim holder,
            @Nullable Claim pending,
            List<Claim> waiting) {
        static Port of(PortLedger ledger, int port) {
            return new Port(
                    port,
                    ledger.group(),
                    ledger.holder(port).map(Claim::of).orElse(null),
                    ledger.pending(port).map(Claim::of).orElse(null),
                    ledger.waiting(port).stream()
                            .map(Claim::of)
                            .sorted(Comparator.comparingLong(Claim::order).reversed())
                            .toList());
        }
    }

    @Override
    public Integer call() throws IOException {
        if (file != null && command.commandLine().getParseResult().hasMatchedOption("--kubeconfig")) {
            throw new IllegalArgumentException("Both %s and --kubeconfig are given. Name one.".formatted(file));
        }
        List<PortLedger> ledgers = file == null ? fromCluster() : fromFile(console.read(file));
        List<Port> ports = ledgers.stream()
                .filter(ledger -> group == null || group.equals(ledger.group()))
                .flatMap(ledger -> ledger.ports().stream().map(port -> Port.of(ledger, port)))
                .sorted(Comparator.comparingInt(Port::port).thenComparing(Port::group))
                .toList();
        if (output.isJson()) {
            console.printJson(Map.of("ports", ports));
        } else if (ports.isEmpty()) {
            console.note(whyNone(ledgers));
        } else {
            console.print(table(ports));
        }
        return 0;
    }

    private String whyNone(List<PortLedger> ledgers) {
        List<String> others = ledgers.stream()
                .filter(ledger -> !ledger.ports().isEmpty())
                .map(PortLedger::group)
                .toList();
        String none = group == null ? "No port is claimed." : "No port is claimed in group '%s'.".formatted(group);
        return others.isEmpty()
                ? none + " A namespace takes part once it has the label emk.io/ports=GROUP."
                : none + " These have claims: " + String.join(", ", others) + ".";
    }

    private static List<PortLedger> fromFile(Input input) {
        return Documents.areIn(input) ? LedgerManifests.read(input) : PortLedgerFile.read(input);
    }

    private List<PortLedger> fromCluster() throws IOException {
        try (KubernetesClient client = cluster.connect()) {
            PortLedgerResources store = new PortLedgerResources(Requests.repeating(client, Duration.ofSeconds(20)));
            return group == null ? store.loadAll() : List.of(store.load(group));
        } catch (KubernetesClientException e) {
            String wayOut = switch (e.getCode()) {
                case 403 -> "Use an account that may read portledgers.emk.io.";
                case 404 -> "Install the CRDs: kubectl apply --server-side -f deploy/crds";
                default -> "Check the kubeconfig, or name a ledger file.";
            };
            throw new IOException("The ledgers cannot be read: %s. %s".formatted(Requests.describe(e), wayOut), e);
        }
    }

    private static Table table(List<Port> ports) {
        Table table = Table.of("PORT", "GROUP", "ORDER", "STATE", "SERVICE", "TYPE", "NOW ON", "SINCE");
        for (Port port : ports) {
            List<Claim> claims = new ArrayList<>(port.waiting());
            if (port.holder() != null) {
                claims.add(0, port.holder());
            }
            if (port.pending() != null) {
                claims.add(0, port.pending());
            }
            claims.forEach(claim -> table.row(
                    port.port(),
                    port.group(),
                    claim.order(),
                    claim.state(),
                    claim.namespace() + "/" + claim.name(),
                    claim.type(),
                    claim.nodePort() == null ? "-" : claim.nodePort(),
                    claim.since()));
        }
        return table;
    }
}
