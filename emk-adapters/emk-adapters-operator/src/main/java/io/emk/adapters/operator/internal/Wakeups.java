package io.emk.adapters.operator.internal;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * An event source that holds no resources, and only has its reconciler called when something else changes.
 *
 * @param <P> the kind that is reconciled
 */
public abstract class Wakeups<P extends HasMetadata> extends AbstractEventSource<Void, P> {
    private final List<Runnable> subscriptions = new CopyOnWriteArrayList<>();

    protected Wakeups(String name) {
        super(Void.class, name);
    }

    /** Takes what ends a subscription, and runs it when this source stops. */
    protected final void untilStopped(Runnable unsubscribe) {
        subscriptions.add(unsubscribe);
    }

    /** Has one resource reconciled. */
    protected final void wake(ResourceID resource) {
        getEventHandler().handleEvent(new Event(resource));
    }

    @Override
    public void stop() {
        super.stop();
        subscriptions.forEach(Runnable::run);
        subscriptions.clear();
    }

    @Override
    public Set<Void> getSecondaryResources(P primary) {
        return Set.of();
    }
}
