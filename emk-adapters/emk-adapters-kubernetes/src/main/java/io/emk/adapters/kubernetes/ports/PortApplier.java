package io.emk.adapters.kubernetes.ports;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.emk.adapters.kubernetes.internal.Events;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.internal.ports.VersionedPatch;
import io.emk.model.policy.ports.PortPlan;
import io.emk.model.types.port.PortLedgerStore;
import io.emk.model.types.port.PortService;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies a plan once: it saves the ledger, and only then moves Services. Each move leaves an Event on its Service,
 * {@code PortMoved} or {@code PortRestored}. One Service's failure stops no other. Thread-safe.
 */
public final class PortApplier {
    private static final Logger LOG = LoggerFactory.getLogger(PortApplier.class);

    /** What came of a plan. */
    public static final class Report {
        private final List<PortPlan.Move> applied = new ArrayList<>();
        private final List<Integer> takenPorts = new ArrayList<>();
        private final List<String> refusals = new ArrayList<>();
        private boolean stale;

        private Report() {}

        /** Returns the moves that were made. */
        public List<PortPlan.Move> applied() {
            return List.copyOf(applied);
        }

        /** Returns whether part of the plan was overtaken by events, so that a new one is needed. */
        public boolean isStale() {
            return stale;
        }

        /** Returns a sentence for each Service that the API server would not move, whatever the port. */
        public List<String> refusals() {
            return List.copyOf(refusals);
        }

        List<Integer> takenPorts() {
            return takenPorts;
        }
    }

    private final KubernetesClient client;
    private final PortLedgerStore store;
    private final Events events;

    /** Creates an applier. The client stays the caller's to close. */
    public PortApplier(KubernetesClient client, PortLedgerStore store, Clock clock) {
        this.client = client;
        this.store = store;
        this.events = new Events(client, clock);
    }

    /** Applies a plan. What the store throws passes through, and then nothing has moved. */
    public Report apply(PortPlan plan) {
        Report report = new Report();
        // Moves need the save even if it changes nothing: only its success shows that the ledger read is current.
        if (plan.hasChanges() && !store.save(plan.after())) {
            report.stale = true;
            return report;
        }
        plan.moves().stream()
                .collect(groupingBy(move -> move.service().id(), TreeMap::new, toList()))
                .values()
                .forEach(moves -> move(moves.get(0).service(), moves, report));
        return report;
    }

    private void move(PortService planned, List<PortPlan.Move> moves, Report report) {
        Service service = null;
        try {
            service = client.services()
                    .inNamespace(planned.id().namespace())
                    .withName(planned.id().name())
                    .get();
            if (service == null
                    || !planned.version().equals(service.getMetadata().getResourceVersion())) {
                report.stale = true;
                return;
            }
            Service moved = patch(service, moves).apply(client, service);
            report.applied.addAll(moves);
            moves.forEach(move -> announce(moved, move));
        } catch (KubernetesClientException e) {
            String cause = Requests.describe(e);
            if (cause.contains("already allocated")) {
                moves.forEach(move -> report.takenPorts.add(move.to()));
                report.stale = true;
            } else if (Requests.isTransient(e) || e.getCode() == HttpURLConnection.HTTP_NOT_FOUND) {
                LOG.debug("Service {} was not moved this time: {}", planned.id(), cause);
                report.stale = true;
            } else {
                String refusal = "Service %s could not be moved: %s".formatted(planned.id(), cause);
                report.refusals.add(refusal);
                if (service != null) {
                    events.warning(service, "PortMoveFailed", refusal);
                }
            }
        }
    }

    private static VersionedPatch patch(Service service, List<PortPlan.Move> moves) {
        VersionedPatch patch = new VersionedPatch(service.getMetadata().getResourceVersion());
        List<ServicePort> entries = service.getSpec().getPorts();
        for (int i = 0; i < entries.size(); i++) {
            for (PortPlan.Move move : moves) {
                if (Objects.equals(entries.get(i).getNodePort(), move.from())) {
                    patch.set("/spec/ports/" + i + "/nodePort", move.to());
                }
            }
        }
        return patch;
    }

    private void announce(Service moved, PortPlan.Move move) {
        LOG.info("{}", move);
        // The version tells this move from the same one earlier, whose Event would otherwise stand for both.
        events.normal(
                moved,
                move.restores() ? "PortRestored" : "PortMoved",
                "%s (resourceVersion %s)".formatted(move, moved.getMetadata().getResourceVersion()));
    }
}
