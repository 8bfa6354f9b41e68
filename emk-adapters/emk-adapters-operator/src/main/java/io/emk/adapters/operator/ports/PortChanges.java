package io.emk.adapters.operator.ports;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Changes;
import io.emk.adapters.kubernetes.internal.Daemons;
import io.emk.adapters.kubernetes.internal.ports.PortServices;
import io.emk.adapters.kubernetes.ports.PortKeeper;
import io.emk.adapters.kubernetes.ports.PortLedgerResource;
import io.emk.adapters.operator.internal.Wakeups;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Wakes the groups that a change concerns, and no others: at once if somebody waits for the port, and otherwise in
 * batches. A group that has no ledger yet cannot be reconciled, so its first repair, which creates one, is made here.
 */
final class PortChanges extends Wakeups<PortLedgerResource> {
    private static final Logger LOG = LoggerFactory.getLogger(PortChanges.class);
    private static final long BATCH_SECONDS = 2;

    private final EventSourceContext<PortLedgerResource> context;
    private final PortKeeper keeper;
    private final Informers informers;

    private final Set<String> queued = ConcurrentHashMap.newKeySet();
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
            1, task -> Daemons.named("emk-port-ledgers", task), new ThreadPoolExecutor.DiscardPolicy());

    PortChanges(EventSourceContext<PortLedgerResource> context, PortKeeper keeper, Informers informers) {
        super("emk-port-changes");
        this.context = context;
        this.keeper = keeper;
        this.informers = informers;
    }

    @Override
    public void start() {
        super.start();
        subscribe(informers.of(Service.class), this::wakeFor);
        subscribe(
                informers.of(Namespace.class),
                namespace -> PortServices.groupOf(namespace).ifPresent(this::wakeSoon));
        // A Service may have come just as its group's last claim, and so its ledger, went.
        subscribe(informers.of(PortLedgerResource.class), ledger -> {
            if (informers.of(PortLedgerResource.class).getStore().get(ledger) == null) {
                wakeSoon(ledger.getSpec().group);
            }
        });
    }

    @Override
    public void stop() {
        super.stop();

        timer.shutdownNow();
    }

    private void wakeFor(Service service) {
        List<Integer> ports = PortServices.portsOf(service);
        if (ports.isEmpty()) {
            return;
        }
        Namespace namespace = informers
                .of(Namespace.class)
                .getStore()
                .getByKey(service.getMetadata().getNamespace());
        PortServices.groupOf(namespace).ifPresent(this::wakeSoon);
        // These may be of other groups, which wait for a port that this Service gives up.
        context.getPrimaryCache()
                .list(ledger -> OpenClaims.of(ledger)
                        .anyMatch(claim -> ports.contains(claim.port) || ports.contains(claim.spare)))
                .forEach(ledger -> wake(ResourceID.fromResource(ledger)));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failure.
    private void wakeSoon(String group) {
        if (queued.add(group)) {
            timer.schedule(() -> wake(group), BATCH_SECONDS, TimeUnit.SECONDS);
        }
    }

    private void wake(String group) {
        queued.remove(group);
        ResourceID ledger = new ResourceID(PortLedgerResource.nameOf(group));
        try {
            if (context.getPrimaryCache().contains(ledger)) {
                wake(ledger);
            } else {
                keeper.repair(group);
            }
        } catch (IllegalArgumentException e) {
            LOG.warn("The ports of group {} were not recorded: {}", group, e.getMessage());
        } catch (RuntimeException e) {
            LOG.warn("The ports of group {} were not recorded yet: {}", group, e.getMessage());
            wakeSoon(group);
        }
    }

    /** Passes on both the old and the new state of whatever changes. */
    private <T extends HasMetadata> void subscribe(SharedIndexInformer<T> informer, Consumer<T> changed) {
        untilStopped(Changes.listen(
                informer,
                (before, after) ->
                        Stream.of(before, after).filter(Objects::nonNull).forEach(changed)));
    }
}
