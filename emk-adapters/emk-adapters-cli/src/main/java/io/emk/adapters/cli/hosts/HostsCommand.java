package io.emk.adapters.cli.hosts;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.OutputOption;
import io.emk.adapters.cli.console.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;

/** {@code emk hosts}. */
@Command(
        name = "hosts",
        header = "List, register and reclaim the machines that people lend.",
        description = "Without a command, lists each host with Metal3's state, its pool's phase and the hours lent.",
        subcommands = {RegisterCommand.class, LendingCommand.Reclaim.class, LendingCommand.Lend.class},
        sortOptions = false,
        footerHeading = "%nExample:%n",
        footer = "  emk hosts --namespace metal3")
public final class HostsCommand implements Runnable {
    @Mixin
    private HostSource source;

    @Mixin
    private OutputOption output;

    @Mixin
    private Console console;

    @Override
    public void run() {
        List<HostRow> hosts = HostRow.of(source.hosts(), source.pools(), Instant.now());
        if (output.isJson()) {
            console.printJson(Map.of("hosts", hosts));
            return;
        }
        Table table = Table.of(
                "NAMESPACE",
                "NAME",
                "OWNER",
                "STATE",
                "POOL",
                "PHASE",
                "LENDING HOURS",
                "HOURS LENT",
                "FAILURES",
                "DETAIL");
        for (HostRow host : hosts) {
            table.row(
                    host.namespace(),
                    host.name(),
                    host.owner(),
                    host.state(),
                    host.pool(),
                    host.mode().equals("Recommend") ? host.phase() + " (Recommend)" : host.phase(),
                    host.lendingHours(),
                    Table.decimal(host.hoursLent(), 1),
                    host.failures(),
                    host.detail());
        }
        console.print(table);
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
