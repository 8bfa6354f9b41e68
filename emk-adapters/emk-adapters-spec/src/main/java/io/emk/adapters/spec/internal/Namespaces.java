package io.emk.adapters.spec.internal;

import io.emk.adapters.spec.Membership;
import io.emk.adapters.spec.internal.text.Field;
import io.emk.adapters.spec.internal.text.FieldException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The namespaces that labels may give to a tenant: all that exist, but for the system's. Not thread-safe. */
public final class Namespaces {
    /** The API server gives every namespace this label. */
    public static final String NAME_LABEL = "kubernetes.io/metadata.name";

    /**
     * One namespace.
     *
     * @param holder the {@linkplain Roster#nameOnQuota name} on the quota that the pool has there, or empty
     */
    public record Entry(String name, Map<String, String> labels, String holder) {}

    private final Map<String, Entry> byName = new TreeMap<>();
    private final Map<Map.Entry<String, String>, List<Entry>> byLabel = new HashMap<>();

    /** Takes every namespace of a cluster. */
    public Namespaces(Collection<Entry> all, String operatorNamespace) {
        all.stream()
                .filter(it -> !Membership.isSystemNamespace(it.name(), operatorNamespace))
                .forEach(it -> byName.put(it.name(), it));
    }

    /** Returns them by name. */
    Collection<Entry> all() {
        return byName.values();
    }

    boolean exists(String name) {
        return byName.containsKey(name);
    }

    /** An absent selector selects nothing. So does a faulty one, which is reported where its spec is read. */
    List<Entry> selectedBy(@Nullable LabelSelector selector) {
        if (selector == null) {
            return List.of();
        }
        try {
            Predicate<Map<String, String>> selects = selector.read(Field.SPEC);
            return candidates(selector).stream()
                    .filter(it -> selects.test(it.labels()))
                    .toList();
        } catch (FieldException reportedElsewhere) {
            return List.of();
        }
    }

    /** Thousands of tenants may each have a selector, so they do not each go through every namespace. */
    private Collection<Entry> candidates(LabelSelector selector) {
        if (selector.matchLabels == null || selector.matchLabels.isEmpty()) {
            return all();
        }
        if (byLabel.isEmpty()) {
            all().forEach(namespace -> namespace
                    .labels()
                    .entrySet()
                    .forEach(label -> byLabel.computeIfAbsent(label, unused -> new ArrayList<>())
                            .add(namespace)));
        }
        return selector.matchLabels.entrySet().stream()
                .map(label -> byLabel.getOrDefault(label, List.of()))
                .min(Comparator.comparingInt(List::size))
                .orElseThrow();
    }
}
