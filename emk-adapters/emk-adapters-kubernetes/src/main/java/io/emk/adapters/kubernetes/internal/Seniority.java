package io.emk.adapters.kubernetes.internal;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Comparator;

/** Settles which of two resources acts on something that both name. Otherwise they would undo each other's work. */
public final class Seniority {
    /** The older first, then by name. */
    public static final Comparator<HasMetadata> ORDER = Comparator.comparing((HasMetadata resource) ->
                    String.valueOf(resource.getMetadata().getCreationTimestamp()))
            .thenComparing(resource -> resource.getMetadata().getName());

    private Seniority() {}
}
