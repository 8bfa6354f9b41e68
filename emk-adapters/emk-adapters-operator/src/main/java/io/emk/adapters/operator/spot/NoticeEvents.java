package io.emk.adapters.operator.spot;

import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.SlimNode;
import io.emk.adapters.kubernetes.spot.SpotScalerResource;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import java.util.Set;
import java.util.function.Consumer;

/** Wakes every scaler when a node has an interruption notice. Which of them uses the node shows only in its reading. */
final class NoticeEvents extends AbstractEventSource<Void, SpotScalerResource> {
    private final Runnable unsubscribe;

    /** Tells {@code waking} the name of each scaler before it is woken. */
    NoticeEvents(Index<SlimNode> nodes, EventSourceContext<SpotScalerResource> context, Consumer<String> waking) {
        super(Void.class, "emk-spot-notices");
        unsubscribe = nodes.listen((namespace, before, after) -> {
            if (isRunning() && after != null && after.noticed() && (before == null || !before.noticed())) {
                context.getPrimaryCache().keys().forEach(scaler -> {
                    waking.accept(scaler.getName());
                    getEventHandler().handleEvent(new Event(scaler));
                });
            }
        });
    }

    @Override
    public void stop() {
        super.stop();
        unsubscribe.run();
    }

    @Override
    public Set<Void> getSecondaryResources(SpotScalerResource primary) {
        return Set.of();
    }
}
