package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.quota.QuotaReading.Finding;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The kinds that only findings need. Each is watched from its first use, and one that may not be is itself a finding. */
final class UnwatchedKinds {
    private final Informers informers;
    private final String pool;
    private final Consumer<Finding> found;
    private final Set<Class<?>> unreadable = new HashSet<>();

    UnwatchedKinds(Informers informers, String pool, Consumer<Finding> found) {
        this.informers = informers;
        this.pool = pool;
        this.found = found;
    }

    /** Returns the records in a namespace. A kind must always come with the same way of stripping it. */
    <T extends HasMetadata, R> Collection<R> in(
            String namespace, Class<T> kind, Supplier<T> blank, Function<T, @Nullable R> strip) {
        try {
            return unreadable.contains(kind)
                    ? List.of()
                    : Index.of(informers, kind, blank, strip).in(namespace);
        } catch (KubernetesClientException e) {
            unreadable.add(kind);
            found.accept(new Finding(
                    false,
                    pool,
                    "The %s were not checked: %s".formatted(HasMetadata.getPlural(kind), Requests.describe(e))));
            return List.of();
        }
    }
}
