package io.emk.adapters.operator.spot;

import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.SlimNode;
import io.emk.adapters.kubernetes.spot.SpotScalerResource;
import io.emk.adapters.operator.internal.Wakeups;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import java.util.function.Consumer;

/** Wakes every scaler when a node has an interruption notice. Which of them uses the node shows only in its reading. */
final class NoticeEvents extends Wakeups<SpotScalerResource> {

    /** Tells {@code waking} the name of each scaler before it is woken. */
    NoticeEvents(Index<SlimNode> nodes, EventSourceContext<SpotScalerResource> context, Consumer<String> waking) {
        super("emk-spot-notices");
        untilStopped(nodes.listen((namespace, before, after) -> {
            if (isRunning() && after != null && after.noticed() && (before == null || !before.noticed())) {
                context.getPrimaryCache().keys().forEach(scaler -> {
                    waking.accept(scaler.getName());
                    wake(scaler);
                });
            }
        }));
    }
}
