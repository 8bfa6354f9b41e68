package io.emk.adapters.kubernetes.ports;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.ports.PortServices;
import io.emk.model.policy.ports.PortRequest;
import io.emk.model.policy.ports.PortSnapshot;
import io.emk.model.types.port.PortClaim;
import io.emk.model.types.port.PortClaim.State;
import io.emk.model.types.port.PortLedger;
import io.emk.model.types.port.PortLedgerStore;
import io.emk.model.types.port.PortService;
import io.emk.model.types.port.ServiceId;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Reads a group's snapshot. Thread-safe.
 *
 * <p>Services come from an informer. Those that a decision turns on, because they differ from the ledger or are on a
 * port in question, are read again from the API server: a cache that lags would pass for a user's edit.
 */
public final class PortSnapshotReader {
    private final KubernetesClient client;
    private final Informers informers;
    private final PortLedgerStore store;
    private final Clock clock;
    private final Departures departures;

    /** Starts the informers of Services and namespaces, and waits until they are full. */
    public PortSnapshotReader(KubernetesClient client, Informers informers, PortLedgerStore store, Clock clock) {
        this.client = client;
        this.informers = informers;
        this.store = store;
        this.clock = clock;
        departures = Departures.of(informers, clock);
        informers.of(Namespace.class);
    }

    /** Returns a namespace's group, as the API server has it now. */
    public Optional<String> groupOf(String namespace) {
        return PortServices.groupOf(client.namespaces().withName(namespace).get());
    }

    /** Returns a snapshot for a repair. */
    public PortSnapshot read(String group) {
        return new Reading(group).confirm().build();
    }

    /** Returns a snapshot for the release of a Service, whose latest change the informer may not have seen yet. */
    public PortSnapshot read(String group, ServiceId released) {
        Reading reading = new Reading(group);
        reading.servicesInDoubt.add(released);
        return reading.confirm().build();
    }

    /** Returns a snapshot for a claim by a Service of the group. */
    public PortSnapshot read(String group, PortRequest request) {
        return read(group, request, Set.of());
    }

    PortSnapshot read(String group, PortRequest request, Collection<Integer> badSpares) {
        Reading reading = new Reading(group);
        reading.groups.put(request.service().namespace(), Optional.of(group));
        reading.servicesInDoubt.add(request.service());
        reading.portsInDoubt.addAll(request.ports());
        List<Rival> rivals = store.loadAll().stream()
                .filter(ledger -> !ledger.group().equals(group))
                .flatMap(ledger -> ledger.claims().stream().map(claim -> new Rival(ledger.group(), claim)))
                .filter(rival ->
                        rival.claim.isParked() || !rival.claim.targets().isEmpty())
                .toList();
        rivals.stream()
                .filter(rival -> request.ports().contains(rival.claim.port()))
                .forEach(rival -> reading.servicesInDoubt.add(rival.claim.service()));
        return reading.confirm()
                .reserved(rivals.stream()
                        .filter(reading::wouldBeRestored)
                        .map(rival -> rival.claim.port())
                        .toList())
                .badSpares(badSpares)
                .build();
    }

    /** A claim of another group whose Service is, or may be, on a spare port. */
    private record Rival(String group, PortClaim claim) {}

    private final class Reading {
        final PortLedger ledger;
        final Map<ServiceId, PortService> services = new HashMap<>();
        final Set<ServiceId> servicesInDoubt = new HashSet<>();
        final Set<Integer> portsInDoubt = new HashSet<>();
        final Map<String, Optional<String>> groups = new HashMap<>();

        // The ledger first: a later change to it then fails our save, whatever we saw of the Services.
        Reading(String group) {
            ledger = store.load(group);
            Instant now = clock.instant();
            Set<Integer> seen = new HashSet<>();
            for (Service cached : informers.list(Service.class)) {
                if (!PortServices.portsOf(cached).isEmpty()) {
                    String namespace = cached.getMetadata().getNamespace();
                    PortService service = PortServices.read(
                            cached,
                            PortServices.groupOf(
                                    informers.of(Namespace.class).getStore().getByKey(namespace)),
                            now);
                    services.put(service.id(), service);
                    service.allPorts().stream().filter(port -> !seen.add(port)).forEach(portsInDoubt::add);
                }
            }
            for (PortClaim claim : ledger.claims()) {
                boolean agrees = agrees(claim);
                if (!agrees) {
                    servicesInDoubt.add(claim.service());
                }
                if (!agrees || ledger.holder(claim.port()).isEmpty()) {
                    portsInDoubt.add(claim.port());
                }
            }
        }

        private boolean agrees(PortClaim claim) {
            PortService cached = services.get(claim.service());
            return cached != null
                    && claim.state() != State.PENDING
                    && claim.targets().isEmpty()
                    && claim.uid().equals(Optional.of(cached.uid()))
                    && cached.group().equals(Optional.of(ledger.group()))
                    && cached.uses(claim.currentPort())
                    && cached.uses(claim.port()) != claim.isParked();
        }

        PortSnapshot.Builder confirm() {
            for (PortService cached : services.values()) {
                if (cached.allPorts().stream().anyMatch(portsInDoubt::contains)) {
                    servicesInDoubt.add(cached.id());
                }
            }
            for (ServiceId id : servicesInDoubt) {
                Service fresh = client.services()
                        .inNamespace(id.namespace())
                        .withName(id.name())
                        .get();
                if (fresh == null) {
                    services.remove(id);
                } else {
                    Optional<String> group = groups.computeIfAbsent(id.namespace(), PortSnapshotReader.this::groupOf);
                    services.put(id, PortServices.read(fresh, group, clock.instant()));
                }
            }
            return PortSnapshot.builder(clock.instant().truncatedTo(ChronoUnit.MILLIS), ledger)
                    .services(services.values())
                    .usedBriefly(departures.usedBriefly(ledger));
        }

        boolean wouldBeRestored(Rival rival) {
            PortService service = services.get(rival.claim.service());
            return service != null
                    && rival.claim.uid().equals(Optional.of(service.uid()))
                    && service.group().equals(Optional.of(rival.group))
                    && !service.isPinned()
                    && !service.isTerminating()
                    && (service.uses(rival.claim.spare())
                            || rival.claim.targets().stream().anyMatch(service::mayHaveBeenMovedTo));
        }
    }
}
