package io.emk.adapters.cli.hosts;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.kubernetes.internal.hosts.BareMetalHost;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code emk hosts reclaim} and its undoing. */
abstract class LendingCommand implements Runnable {
    @Command(
            name = "reclaim",
            header = "Take a machine back.",
            description = "The operator drains its node and releases it. It stays out until 'emk hosts lend'.",
            footer = "  emk hosts reclaim lab-07")
    static final class Reclaim extends LendingCommand {
        Reclaim() {
            super(true);
        }
    }

    @Command(
            name = "lend",
            header = "Lend a reclaimed machine again, in its lending hours.",
            footer = "  emk hosts lend lab-07")
    static final class Lend extends LendingCommand {
        Lend() {
            super(false);
        }
    }

    private final boolean reclaims;

    @Parameters(paramLabel = "NAME", description = "The BareMetalHost.")
    private String name;

    @Mixin
    private HostSource source;

    @Mixin
    private Console console;

    @Spec
    private CommandSpec command;

    private LendingCommand(boolean reclaims) {
        this.reclaims = reclaims;
    }

    @Override
    public void run() {
        HostsCommand.requireOptionsAfter(command);
        BareMetalHost host = source.onManagement(management -> {
            BareMetalHost found = find(source.hosts(management));
            found.setReclaimed(management, reclaims);
            return found;
        });
        String outcome = "is lent again, in its lending hours";
        if (reclaims) {
            outcome = host.consumer().isPresent()
                    ? "is reclaimed. It is in use: 'emk hosts' shows the state available once it is released"
                    : "is reclaimed. It was not in use";
        }
        console.println("Host %s/%s %s.".formatted(host.namespace(), host.name(), outcome));
        if (reclaims && host.consumer().isPresent()) {
            warnIfNobodyActs(host);
        }
    }

    private BareMetalHost find(List<BareMetalHost> hosts) {
        List<BareMetalHost> named =
                hosts.stream().filter(host -> host.name().equals(name)).toList();
        if (named.isEmpty()) {
            throw new IllegalArgumentException("There is no host '%s'. 'emk hosts' lists them.".formatted(name));
        }
        if (named.size() > 1) {
            throw new IllegalArgumentException("The namespaces %s each have a host '%s'. Choose one with --namespace."
                    .formatted(named.stream().map(BareMetalHost::namespace).toList(), name));
        }
        return named.get(0);
    }

    private void warnIfNobodyActs(BareMetalHost host) {
        try {
            String mode = HostRow.of(List.of(host), source.pools()).get(0).mode();
            if (mode.isEmpty() || mode.equals("Recommend")) {
                console.warn("No HostPool in mode Enforce or Steer holds the host, so EMK will not release it.");
            }
        } catch (IllegalStateException e) {
            // An owner may well have rights to the host alone.
            console.note("Whether a HostPool will release it is not known. " + e.getMessage());
        }
    }
}
