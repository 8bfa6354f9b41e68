package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.quota.QuotaReading.Finding;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One look at what {@code Enforce} would break in a pool: all that its checks read, and what they have found so far. */
final class Inspection {
    final QuotaReading reading;
    final ClusterView cluster;

    /** Errors first. */
    final Set<Finding> found = new TreeSet<>(Comparator.comparing((Finding it) -> !it.breaks())
            .thenComparing(Finding::subject)
            .thenComparing(Finding::message));

    private final Informers informers;
    private final Set<Class<?>> unreadable = new HashSet<>();

    Inspection(QuotaReading reading, Informers informers) {
        this.reading = reading;
        this.informers = informers;
        this.cluster = ClusterView.of(informers);
    }

    /** Notes an error if enforcing would break something, and otherwise a warning. */
    @SuppressWarnings("AnnotateFormatMethod")
    void report(boolean breaks, String subject, String format, Object... values) {
        found.add(new Finding(breaks, subject, format.formatted(values)));
    }

    /** Returns the records of a kind that only findings need. It is watched from its first use, and if it may not be, that is a finding. */
    <T extends HasMetadata, R> Collection<R> in(String namespace, Class<T> kind, Function<T, @Nullable R> strip) {
        try {
            return unreadable.contains(kind)
                    ? List.of()
                    : Index.of(informers, kind, strip).in(namespace);
        } catch (KubernetesClientException e) {
            unreadable.add(kind);
            report(
                    false,
                    reading.pool().name(),
                    "The %s were not checked: %s",
                    HasMetadata.getPlural(kind),
                    Requests.describe(e));
            return List.of();
        }
    }
}
