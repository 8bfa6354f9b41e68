package io.emk.adapters.cli.ports;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.TableOrJson;
import io.emk.adapters.cli.operator.ClusterOption;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.Documents;
import io.emk.adapters.files.internal.report.Table;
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
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
    private TableOrJson console;

    @Spec
    private CommandSpec command;

    private record Port(PortLedger ledger, int port) {
        /** Returns the waiting claims, newest first. */
        List<PortClaim> waiting() {
            return ledger.waiting(port).stream()
                    .sorted(Comparator.comparingLong(PortClaim::order).reversed())
                    .toList();
        }

        Stream<Claim> claims() {
            return Stream.of(ledger.pending(port).stream(), ledger.holder(port).stream(), waiting().stream())
                    .flatMap(claims -> claims.map(claim -> new Claim(ledger.group(), claim)));
        }
    }

    private record Claim(String group, PortClaim claim) {}

    @Override
    public Integer call() throws IOException {
        if (file != null && command.commandLine().getParseResult().hasMatchedOption("--kubeconfig")) {
            throw new IllegalArgumentException("Both %s and --kubeconfig are given. Name one.".formatted(file));
        }
        List<PortLedger> ledgers = file == null ? fromCluster() : fromFile(console.read(file));
        List<Port> ports = ledgers.stream()
                .filter(ledger -> group == null || group.equals(ledger.group()))
                .flatMap(ledger -> ledger.ports().stream().map(port -> new Port(ledger, port)))
                .sorted(Comparator.comparingInt(Port::port).thenComparing(it -> it.ledger.group()))
                .toList();
        if (console.isJson()) {
            console.printJson(Map.of("ports", json(ports)));
        } else if (ports.isEmpty()) {
            console.note(whyNone(ledgers));
        } else {
            console.print(table(ports.stream().flatMap(Port::claims).toList()));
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

    private static Table<Port> json(List<Port> ports) {
        return Table.of(ports)
                .field("port", Port::port)
                .field("group", it -> it.ledger.group())
                .field(
                        "holder",
                        it -> it.ledger.holder(it.port).map(PortsCommand::json).orElse(null))
                .field(
                        "pending",
                        it -> it.ledger.pending(it.port).map(PortsCommand::json).orElse(null))
                .field(
                        "waiting",
                        it -> it.waiting().stream().map(PortsCommand::json).toList());
    }

    private static ObjectNode json(PortClaim claim) {
        return Console.json()
                .put("namespace", claim.service().namespace())
                .put("name", claim.service().name())
                .put("uid", claim.uid().orElse(null))
                .put("type", claim.type().toString())
                .put("order", claim.order())
                .put("state", claim.state().toString())
                .put("nodePort", nodePort(claim))
                .put("since", since(claim));
    }

    private static Table<Claim> table(List<Claim> claims) {
        return Table.of(claims)
                .column("PORT", it -> it.claim.port())
                .column("GROUP", Claim::group)
                .column("ORDER", it -> it.claim.order())
                .column("STATE", it -> it.claim.state())
                .column("SERVICE", it -> it.claim.service())
                .column("TYPE", it -> it.claim.type())
                .column("NOW ON", it -> nodePort(it.claim))
                .column("SINCE", it -> since(it.claim));
    }

    private static @Nullable Integer nodePort(PortClaim claim) {
        return claim.state() == State.PENDING ? null : claim.currentPort();
    }

    private static String since(PortClaim claim) {
        return claim.since().truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
