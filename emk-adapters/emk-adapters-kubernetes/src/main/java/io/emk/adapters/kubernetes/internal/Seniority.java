package io.emk.adapters.kubernetes.internal;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Comparator;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Settles which of two resources acts on something that both name. Otherwise they would undo each other's work. */
public final class Seniority {
    /** The older first, then by name. */
    public static final Comparator<HasMetadata> ORDER = Comparator.comparing((HasMetadata resource) ->
                    String.valueOf(resource.getMetadata().getCreationTimestamp()))
            .thenComparing(resource -> resource.getMetadata().getName());

    private Seniority() {}

    /**
     * Refuses a resource if an older one acts on one of its targets.
     *
     * @param targets what a resource changes, in words: nothing if it only recommends
     */
    public static <T extends HasMetadata> void requireSoleScaler(
            T resource, Stream<T> all, Function<T, Set<String>> targets) {
        Set<String> own = targets.apply(resource);
        for (T older :
                all.filter(it -> ORDER.compare(it, resource) < 0).sorted(ORDER).toList()) {
            for (String target : targets.apply(older)) {
                if (own.contains(target)) {
                    throw new UnusableResourceException(
                            "Conflict",
                            "%s %s already scales %s. Delete one of the two."
                                    .formatted(
                                            older.getKind(), older.getMetadata().getName(), target));
                }
            }
        }
    }
}
