package io.emk.adapters.operator.quota;

import io.emk.adapters.kubernetes.internal.Changes;
import io.emk.adapters.kubernetes.quota.QuotaKeeper;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Has Java Operator SDK call a reconciler when one of a keeper's pools needs a cycle. Return it from {@code
 * prepareEventSources}.
 *
 * <p>It wakes the resource that has the pool's name, or if there is none, any one of the reconciler's resources. The first
 * change starts a short delay, and further changes join it, so a cluster that never rests is still reconciled.
 *
 * @param <P> the kind that is reconciled
 */
public final class QuotaEvents<P extends HasMetadata> extends AbstractEventSource<Void, P> {
    static final Duration DEBOUNCE = Duration.ofMillis(500);

    private final EventSourceContext<P> context;
    private final Executor delayed;
    private final Set<String> pending = ConcurrentHashMap.newKeySet();
    private final List<Runnable> unsubscribe = new ArrayList<>();

    /**
     * Starts the keeper's watches, and waits until they are full.
     *
     * @throws KubernetesClientException if the rights in {@code deploy/quotas} are missing
     */
    public QuotaEvents(QuotaKeeper keeper, EventSourceContext<P> context) {
        this(keeper, context, DEBOUNCE);
    }

    QuotaEvents(QuotaKeeper keeper, EventSourceContext<P> context, Duration debounce) {
        super(Void.class, "emk-quotas");
        this.context = context;
        this.delayed = CompletableFuture.delayedExecutor(debounce.toMillis(), TimeUnit.MILLISECONDS);
        unsubscribe.add(keeper.onDue(this::wake));
    }

    /** Also wakes the pools that {@code mapper} names, when the relevant part of an informer's object changes. */
    <T> void also(SharedIndexInformer<T> informer, Function<T, ?> relevant, Function<T, Stream<String>> mapper) {
        ResourceEventHandler<T> handler =
                Changes.of(relevant, it -> mapper.apply(it).forEach(this::wake));
        informer.addEventHandler(handler);
        unsubscribe.add(() -> informer.removeEventHandler(handler));
    }

    @Override
    public void stop() {
        super.stop();
        unsubscribe.forEach(Runnable::run);
    }

    @Override
    public Set<Void> getSecondaryResources(P primary) {
        return Set.of();
    }

    private void wake(String pool) {
        if (isRunning() && pending.add(pool)) {
            delayed.execute(() -> {
                pending.remove(pool);
                context.getPrimaryCache()
                        .keys()
                        .min(Comparator.comparing(id -> !id.getName().equals(pool)))
                        .ifPresent(id -> getEventHandler().handleEvent(new Event(id)));
            });
        }
    }
}
