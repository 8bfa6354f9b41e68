package io.emk.adapters.cli.hosts;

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

/** A host as {@code emk hosts} lists it. Pool, phase and detail are empty for one that no pool selects. */
record HostRow(
        String namespace,
        String name,
        String owner,
        String state,
        String pool,
        String mode,
        String phase,
        String lendingHours,
        double hoursLent,
        int failures,
        String detail) {

    private record Sighting(HostPoolResource pool, HostEntry entry) {}

    static List<HostRow> of(List<BareMetalHost> hosts, List<HostPoolResource> pools, Instant now) {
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
                .map(host -> of(host, sightings.getOrDefault(host.namespace() + "/" + host.name(), List.of()), now))
                .toList();
    }

    private static HostRow of(BareMetalHost host, List<Sighting> sightings, Instant now) {
        // Several pools may select a host. The one that holds it, or else one that acts, speaks for it.
        Sighting main = sightings.stream()
                .min(Comparator.comparing(
                                (Sighting sighting) -> sighting.entry().machine.isEmpty())
                        .thenComparing(sighting -> sighting.pool().getSpec().mode == HostPoolSpec.Mode.RECOMMEND))
                .orElse(null);
        // Two pools that watch one MachineDeployment count the same loans.
        Map<String, Long> secondsByDeployment = new HashMap<>();
        Map<String, Integer> failuresByDeployment = new HashMap<>();
        for (Sighting sighting : sightings) {
            String deployment = String.valueOf(sighting.pool().getSpec().machineDeployment);
            secondsByDeployment.merge(
                    deployment, sighting.entry().history().lent(now).toSeconds(), Math::max);
            failuresByDeployment.merge(deployment, sighting.entry().failures, Math::max);
        }
        return new HostRow(
                host.namespace(),
                host.name(),
                host.owner(),
                host.state(),
                main == null ? "" : main.pool().getMetadata().getName(),
                main == null ? "" : main.pool().getSpec().mode.toString(),
                main == null ? "" : main.entry().phase,
                lendingHours(host),
                secondsByDeployment.values().stream().mapToLong(Long::longValue).sum() / 3600.0,
                failuresByDeployment.values().stream()
                        .mapToInt(Integer::intValue)
                        .sum(),
                main == null ? "" : main.entry().detail);
    }

    private static String lendingHours(BareMetalHost host) {
        try {
            return host.hours().toString();
        } catch (IllegalArgumentException e) {
            return "unreadable";
        }
    }
}
