package io.emk.adapters.operator.quota;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reconciles all of a controller's resources shortly after something changes in shared informers. Return it from
 * {@code prepareEventSources}.
 *
 * <p>The first change starts the delay, and further changes join it, so a cluster that never rests is still reconciled.
 *
 * @param <P> the kind that the controller reconciles
 */
final class ChangeTrigger<P extends HasMetadata> extends AbstractEventSource<Void, P> {
    private final EventSourceContext<P> context;
    private final Executor delayed;
    private final AtomicBoolean pending = new AtomicBoolean();
    private final List<Runnable> subscribe = new ArrayList<>();
    private final List<Runnable> unsubscribe = new ArrayList<>();

    /** Makes a trigger that watches nothing yet. */
    ChangeTrigger(EventSourceContext<P> context, Duration debounce) {
        super(Void.class, "emk-changes");
        this.context = context;
        this.delayed = CompletableFuture.delayedExecutor(debounce.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Fires on every change to an informer's objects. Call it before the operator starts. */
    <T extends HasMetadata> ChangeTrigger<P> on(SharedIndexInformer<T> informer) {
        return on(informer, object -> object.getMetadata().getResourceVersion());
    }

    /** Fires when what {@code relevant} takes from an object changes. Null means that the object is of no interest. */
    <T extends HasMetadata> ChangeTrigger<P> on(
            SharedIndexInformer<T> informer, Function<? super T, @Nullable Object> relevant) {
        ResourceEventHandler<T> handler = new ResourceEventHandler<>() {
            @Override
            public void onAdd(T added) {
                fireIfDifferent(null, relevant.apply(added));
            }

            @Override
            public void onUpdate(T before, T after) {
                fireIfDifferent(relevant.apply(before), relevant.apply(after));
            }

            @Override
            public void onDelete(T deleted, boolean finalStateUnknown) {
                fireIfDifferent(relevant.apply(deleted), null);
            }
        };
        subscribe.add(() -> informer.addEventHandler(handler));
        unsubscribe.add(() -> informer.removeEventHandler(handler));
        return this;
    }

    private void fire() {
        if (pending.compareAndSet(false, true)) {
            delayed.execute(() -> {
                pending.set(false);
                if (isRunning()) {
                    context.getPrimaryCache()
                            .keys()
                            .forEach(id -> getEventHandler().handleEvent(new Event(id)));
                }
            });
        }
    }

    @Override
    public void start() {
        super.start();
        subscribe.forEach(Runnable::run);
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

    private void fireIfDifferent(@Nullable Object before, @Nullable Object after) {
        if (!Objects.equals(before, after)) {
            fire();
        }
    }
}
