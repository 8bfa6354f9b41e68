package io.emk.adapters.cli;

import io.emk.adapters.cli.hosts.HostsFeature;
import io.emk.adapters.cli.operator.Feature;
import io.emk.adapters.cli.operator.OperatorOptions;
import io.emk.adapters.cli.operator.RunningOperator;
import io.emk.adapters.cli.placement.PlacementFeature;
import io.emk.adapters.cli.ports.PortsFeature;
import io.emk.adapters.cli.quota.QuotasFeature;
import io.emk.adapters.cli.spot.SpotFeature;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code emk operator}: runs the chosen decisions against a cluster until it is stopped. */
@Command(
        name = "operator",
        header = "Run the chosen decisions against a cluster until stopped.",
        description = "Logs 'ready' once it serves. Each feature needs the rights in its folder of deploy/.",
        abbreviateSynopsis = true,
        footerHeading = "%nExample:%n",
        footer = "  emk operator --kubeconfig ~/.kube/config --enable quotas")
public final class OperatorCommand implements Callable<Integer> {
    @Option(
            names = "--enable",
            split = ",",
            paramLabel = "FEATURE",
            defaultValue = "quotas",
            description = "Any of quotas, placement, ports, spot and hosts. Default: ${DEFAULT-VALUE}.")
    private List<String> enabled;

    @Mixin
    private OperatorOptions options;

    @Mixin
    private QuotasFeature quotas;

    @Mixin
    private PlacementFeature placement;

    @Mixin
    private PortsFeature ports;

    @Mixin
    private SpotFeature spot;

    @Mixin
    private HostsFeature hosts;

    @Override
    public Integer call() throws IOException {
        RunningOperator.run(
                options, enabled.stream().map(this::feature).distinct().toList());
        return 0;
    }

    private Feature feature(String name) {
        return switch (name.strip().toLowerCase(Locale.ROOT)) {
            case "quotas" -> quotas;
            case "placement" -> placement.pricedBy(spot::nodePrices);
            case "ports" -> ports;
            case "spot" -> spot;
            case "hosts" -> hosts;
            default ->
                throw new IllegalArgumentException(
                        "--enable names '%s'. Use quotas, placement, ports, spot or hosts.".formatted(name));
        };
    }
}
