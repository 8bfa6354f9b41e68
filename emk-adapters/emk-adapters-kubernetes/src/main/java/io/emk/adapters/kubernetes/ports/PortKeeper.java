package io.emk.adapters.kubernetes.ports;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.internal.ports.PortServices;
import io.emk.model.policy.ports.PortPlan;
import io.emk.model.policy.ports.PortPlan.Outcome;
import io.emk.model.policy.ports.PortPlanner;
import io.emk.model.policy.ports.PortRequest;
import io.emk.model.policy.ports.PortSettings;
import io.emk.model.types.port.PortLedgerStore;
import io.emk.model.types.port.ServiceId;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The NodePort ledger as plain calls: each reads, plans and applies, and plans again if it was overtaken. It needs no
 * webhook and starts no thread. Thread-safe, and several keepers may share one store.
 *
 * <pre>{@code
 * PortKeeper keeper = PortKeeper.builder(client, informers).build();
 * keeper.create(service, System.out::println); // moves the port's holder aside
 * keeper.delete(service);                      // gives the port back
 * }</pre>
 *
 * <p>Services that others delete, and work cut short by a crash, are seen to by {@link #repair}: call it for each group
 * at start and from time to time, or register a {@code PortReconciler}. A request that keeps failing gives {@link
 * KubernetesClientException}, and what the store throws passes through.
 */
public final class PortKeeper {
    private static final Logger LOG = LoggerFactory.getLogger(PortKeeper.class);

    // Longer than a failed create blocks its port by default, and shorter than the webhook's time-out.
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(5);
    private static final int MOST_REPEATS = 12;

    private final KubernetesClient client;
    private final PortPlanner planner;
    private final PortSnapshotReader reader;
    private final PortApplier applier;
    private final Turns turns = new Turns();

    private PortKeeper(Builder builder) {
        client = builder.client;
        // Every write names a version, so one that is sent again cannot take effect twice.
        KubernetesClient patient = Requests.repeating(client, REQUEST_TIMEOUT);
        PortLedgerStore store =
                builder.store != null ? builder.store : new PortLedgerResources(patient, builder.informers);
        planner = new PortPlanner(builder.settings);
        reader = new PortSnapshotReader(patient, builder.informers, store, builder.clock);
        applier = new PortApplier(patient, store, builder.clock);
    }

    /** Starts a keeper with default settings and ledgers in the cluster. Both arguments stay the caller's to close. */
    public static Builder builder(KubernetesClient client, Informers informers) {
        return new Builder(client, informers);
    }

    /**
     * Claims a Service's ports and creates it. If the create fails, the moves are undone at once.
     *
     * @param messages is told each move, or why a port could not be freed
     * @return the Service as created
     * @throws KubernetesClientException if the create fails, or with code 409 if a port is kept for another group
     * @throws IllegalArgumentException if the Service states no namespace; the client's own is not assumed
     */
    public Service create(Service service, Consumer<String> messages) {
        PortRequest request = PortServices.toCreate(service);
        PortResult claim = claim(request);
        claim.messages().forEach(messages);
        if (claim.outcome() == Outcome.RESERVED) {
            throw new KubernetesClientException(String.join(" ", claim.messages()), 409, null);
        }
        try {
            return client.resource(service).create();
        } finally {
            if (claim.outcome() == Outcome.GRANTED) {
                releaseOrLeaveToRepair(request.service());
            }
        }
    }

    /**
     * Deletes a Service and gives its ports to the next in line. One with a finalizer keeps them for now.
     *
     * @throws IllegalArgumentException if the Service states no namespace; nothing is deleted then
     */
    public PortResult delete(Service service) {
        ServiceId id = PortServices.idOf(service);
        client.resource(service).delete();
        return release(id);
    }

    /**
     * Frees the ports of a write that the caller is about to make. It waits up to 20 seconds behind other claims. A
     * request from a namespace of no group, or that names no port, is granted with nothing done. Unless the claim is
     * granted, whatever was moved for it is moved back.
     */
    public PortResult claim(PortRequest request) {
        String group = groupOf(request).orElse(null);
        if (group == null) {
            return PortResult.NOTHING_TO_DO;
        }
        Rounds rounds = new Rounds(group, badSpares -> planner.claim(reader.read(group, request, badSpares), request));
        // Of many claims on one port only the first asks the API server whether the one before has landed.
        PortResult result = turns.take(List.of(group, request.ports().get(0)), rounds.deadline, rounds::run)
                .orElseGet(PortKeeper::outOfTime);
        if (result.outcome() != Outcome.GRANTED && rounds.mayHaveWritten) {
            releaseOrLeaveToRepair(request.service());
        }
        return result;
    }

    /** Returns what {@link #claim} would do now, and changes nothing. */
    public PortResult preview(PortRequest request) {
        return groupOf(request)
                .map(group -> planner.claim(reader.read(group, request), request))
                .map(plan -> PortResult.of(plan, plan.moves()))
                .orElse(PortResult.NOTHING_TO_DO);
    }

    /** Repairs a Service's group after its write has ended, well or badly, or after it was deleted. */
    public PortResult release(ServiceId service) {
        return reader.groupOf(service.namespace())
                .map(group -> new Rounds(group, unused -> planner.release(reader.read(group, service), service)).run())
                .orElse(PortResult.NOTHING_TO_DO);
    }

    /** Brings a group's ledger into line with the cluster, and gives each free port to the next in line. */
    public PortResult repair(String group) {
        return new Rounds(group, unused -> planner.plan(reader.read(group))).run();
    }

    private Optional<String> groupOf(PortRequest request) {
        return request.ports().isEmpty()
                ? Optional.empty()
                : reader.groupOf(request.service().namespace());
    }

    private void releaseOrLeaveToRepair(ServiceId service) {
        try {
            release(service);
        } catch (RuntimeException e) {
            // It must not hide how the write itself went.
            LOG.warn("The claims of {} are left to the next repair: {}", service, e.getMessage());
        }
    }

    private static PortResult outOfTime() {
        return PortResult.failed(Outcome.BUSY, List.of("The node ports of the group keep changing. Try again."));
    }

    /** Plans and applies until a plan goes through. */
    private final class Rounds {
        final long deadline = System.nanoTime() + PATIENCE.toNanos();
        boolean mayHaveWritten;

        private final String group;
        private final Function<Set<Integer>, PortPlan> decide;
        private final List<PortPlan.Move> made = new ArrayList<>();
        private final Set<Integer> badSpares = new HashSet<>();
        private int repeats;

        Rounds(String group, Function<Set<Integer>, PortPlan> decide) {
            this.group = group;
            this.decide = decide;
        }

        PortResult run() {
            for (long pause = 5; ; pause = Math.min(2 * pause, 250)) {
                // The store's versions keep writers apart. Turns only spare them from undoing each other's work.
                Optional<PortResult> result =
                        turns.take(group, deadline, this::round).flatMap(Function.identity());
                if (result.isPresent()) {
                    return result.get();
                }
                if (repeats == MOST_REPEATS
                        || System.nanoTime() - deadline >= 0
                        || Thread.currentThread().isInterrupted()) {
                    return outOfTime();
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
            }
        }

        private Optional<PortResult> round() {
            PortPlan plan = decide.apply(badSpares);
            if (plan.outcome() == Outcome.BUSY) {
                return Optional.empty();
            }
            mayHaveWritten |= plan.outcome() == Outcome.GRANTED;
            PortApplier.Report report = applier.apply(plan);
            made.addAll(report.applied());
            badSpares.addAll(report.takenPorts());
            if (!report.refusals().isEmpty()) {
                return Optional.of(PortResult.failed(Outcome.REFUSED, report.refusals()));
            }
            // A restore is followed by a round that records it. A claim leaves that for later, since its write waits.
            boolean again = report.isStale() || report.applied().stream().anyMatch(PortPlan.Move::restores);
            repeats += again ? 1 : 0;
            return again ? Optional.empty() : Optional.of(PortResult.of(plan, made));
        }
    }

    /** Builds a keeper. */
    public static final class Builder {
        private final KubernetesClient client;
        private final Informers informers;
        private PortSettings settings = PortSettings.DEFAULT;
        private Clock clock = Clock.systemUTC();
        private @Nullable PortLedgerStore store;

        private Builder(KubernetesClient client, Informers informers) {
            this.client = client;
            this.informers = informers;
        }

        /** Sets the settings, which all keepers of one cluster should share. */
        public Builder settings(PortSettings settings) {
            this.settings = settings;
            return this;
        }

        /** Sets the clock by which claims expire and Services count as idle. */
        public Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        /** Keeps the ledgers elsewhere, such as in a file. The cluster then needs no CRD. */
        public Builder store(PortLedgerStore store) {
            this.store = store;
            return this;
        }

        /** Returns the keeper, once the informers that it needs are full. */
        public PortKeeper build() {
            return new PortKeeper(this);
        }
    }
}
