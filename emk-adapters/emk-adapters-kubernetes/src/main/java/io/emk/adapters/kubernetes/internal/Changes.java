package io.emk.adapters.kubernetes.internal;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Listens to informers of whole objects. Each method returns what ends that. */
public final class Changes {
    private Changes() {}

    /** Passes on each object that comes or goes, or whose relevant part changes. */
    public static <T> Runnable listen(
            SharedIndexInformer<T> informer, Function<? super T, ?> relevant, Consumer<? super T> changed) {
        return listen(informer, (before, after) -> {
            if (before == null || after == null || !Objects.equals(relevant.apply(before), relevant.apply(after))) {
                changed.accept(requireNonNullElse(after, before));
            }
        });
    }

    /** Passes on the old and the new state of whatever changes. Null stands for no object. */
    public static <T> Runnable listen(SharedIndexInformer<T> informer, BiConsumer<@Nullable T, @Nullable T> changed) {
        ResourceEventHandler<T> handler = new ResourceEventHandler<>() {
            @Override
            public void onAdd(T added) {
                changed.accept(null, added);
            }

            @Override
            public void onUpdate(T before, T after) {
                changed.accept(before, after);
            }

            @Override
            public void onDelete(T deleted, boolean finalStateUnknown) {
                changed.accept(deleted, null);
            }
        };
        informer.addEventHandler(handler);
        return () -> informer.removeEventHandler(handler);
    }
}
