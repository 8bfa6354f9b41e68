package io.emk.adapters.kubernetes.internal;

import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;

/** Handlers for informers of whole objects. */
public final class Changes {
    private Changes() {}

    /** Returns a handler that passes on each object that comes or goes, or whose relevant part changes. */
    public static <T> ResourceEventHandler<T> of(Function<? super T, ?> relevant, Consumer<? super T> changed) {
        return new ResourceEventHandler<>() {
            @Override
            public void onAdd(T added) {
                changed.accept(added);
            }

            @Override
            public void onUpdate(T before, T after) {
                if (!Objects.equals(relevant.apply(before), relevant.apply(after))) {
                    changed.accept(after);
                }
            }

            @Override
            public void onDelete(T deleted, boolean finalStateUnknown) {
                changed.accept(deleted);
            }
        };
    }
}
