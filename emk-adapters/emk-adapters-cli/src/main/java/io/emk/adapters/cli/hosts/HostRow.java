package io.emk.adapters.cli.hosts;

import io.emk.adapters.files.internal.report.Table;
import io.emk.adapters.kubernetes.hosts.HostPoolResource;
import io.emk.adapters.kubernetes.internal.hosts.BareMetalHost;
import io.emk.adapters.kubernetes.internal.hosts.HostEntry;
import io.emk.adapters.spec.internal.HostPoolSpec;
import io.emk.adapters.spec.internal.Reference;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A host as {@code emk hosts} lists it, with what each pool that selects it says. */
record HostRow(BareMetalHost host, List<Sighting> sightings) {
    record Sighting(HostPoolResource pool, HostEntry entry) {
        HostPoolSpec.Mode mode() {
            return pool.getSpec().mode;
        }
    }

    static List<HostRow> of(List<BareMetalHost> hosts, List<HostPoolResource> pools) {
        Map<String, List<Sighting>> sightings = new HashMap<>();
        for (HostPoolResource pool : pools) {
            Reference deployment = pool.getSpec().machineDeployment;
            if (deployment != null && pool.getStatus() != null) {
                for (HostEntry entry : pool.getStatus().hosts) {
                    sightings
                            .computeIfAbsent(deployment.namespace() + "/" + entry.name, id -> new ArrayList<>())
                            .add(new Sighting(pool, entry));
                }
            }
        }
        return hosts.stream()
                .map(host -> new HostRow(host, sightings.getOrDefault(host.namespace() + "/" + host.name(), List.of())))
                .toList();
    }

    static Table<HostRow> table(List<HostRow> hosts, Instant now) {
        return Table.of(hosts)
                .both("NAMESPACE", "namespace", it -> it.host.namespace())
                .both("NAME", "name", it -> it.host.name())
                .both("OWNER", "owner", it -> it.host.owner())
                .both("STATE", "state", it -> it.host.state())
                .both("POOL", "pool", it -> it.told(by -> by.pool.getMetadata().getName()))
                .field("mode", HostRow::mode)
                .field("phase", HostRow::phase)
                .column("PHASE", it -> it.mode().equals("Recommend") ? it.phase() + " (Recommend)" : it.phase())
                .both("LENDING HOURS", "lendingHours", HostRow::lendingHours)
                .number(
                        "HOURS LENT",
                        "hoursLent",
                        1,
                        it -> it.total(entry -> entry.history().lent(now).toSeconds()) / 3600.0)
                .both("FAILURES", "failures", it -> it.total(entry -> (long) entry.failures))
                .both("DETAIL", "detail", it -> it.told(by -> by.entry.detail));
    }

    /** Returns the mode of the host's pool, or nothing if no pool selects it. */
    String mode() {
        return told(by -> by.mode().toString());
    }

    private String phase() {
        return told(by -> by.entry.phase);
    }

    /** Several pools may select a host. The one that holds it, or else one that acts, speaks for it. */
    private String told(Function<Sighting, String> fact) {
        return sightings.stream()
                .min(Comparator.comparing((Sighting it) -> it.entry.machine.isEmpty())
                        .thenComparing(it -> it.mode() == HostPoolSpec.Mode.RECOMMEND))
                .map(fact)
                .orElse("");
    }

    /** Two pools that watch one MachineDeployment count the same loans, so only the larger count is added. */
    private long total(Function<HostEntry, Long> count) {
        Map<String, Long> byDeployment = new HashMap<>();
        sightings.forEach(it -> byDeployment.merge(
                String.valueOf(it.pool.getSpec().machineDeployment), count.apply(it.entry), Math::max));
        return byDeployment.values().stream().reduce(0L, Long::sum);
    }

    private String lendingHours() {
        try {
            return host.hours().toString();
        } catch (IllegalArgumentException e) {
            return "unreadable";
        }
    }
}
