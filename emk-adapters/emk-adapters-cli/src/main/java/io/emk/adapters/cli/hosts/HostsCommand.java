package io.emk.adapters.cli.hosts;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.TableOrJson;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;

/** {@code emk hosts}. */
@Command(
        name = "hosts",
        header = "List, register and reclaim the machines that people lend.",
        description = "Without a command, lists each host with Metal3's state, its pool's phase and the hours lent.",
        subcommands = {RegisterCommand.class, LendingCommand.Reclaim.class, LendingCommand.Lend.class},
        footer = "  emk hosts --namespace metal3")
public final class HostsCommand implements Runnable {
    @Mixin
    private HostSource source;

    @Mixin
    private TableOrJson console;

    @Override
    public void run() {
        List<HostRow> hosts = HostRow.of(source.onManagement(source::hosts), source.pools());
        console.show(Console.json(), "hosts", HostRow.table(hosts, Instant.now()));
        if (hosts.isEmpty()) {
            console.note("No host is registered. See 'emk hosts register --help'.");
        }
    }

    /** Refuses options that stand before a subcommand. Ignoring one could send a change to the wrong cluster. */
    static void requireOptionsAfter(CommandSpec subcommand) {
        subcommand.parent().commandLine().getParseResult().matchedOptions().stream()
                .findFirst()
                .ifPresent(option -> {
                    throw new IllegalArgumentException(
                            "%s stands before '%s'. Put it after.".formatted(option.longestName(), subcommand.name()));
                });
    }
}
