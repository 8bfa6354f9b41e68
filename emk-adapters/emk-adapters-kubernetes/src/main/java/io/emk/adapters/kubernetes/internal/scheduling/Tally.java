package io.emk.adapters.kubernetes.internal.scheduling;

import io.emk.model.types.node.ClusterNode;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts some pods by the value of one label of their nodes. The nodes with one value, such as a zone, are a domain. */
final class Tally {
    final String key;
    private final Predicate<ClusterNode> counts;
    private final Map<String, Integer> podsByDomain = new HashMap<>();
    private long changes;

    /** Counts the pods where they are, and from now on wherever they go, but only on the nodes that it {@code counts}. */
    Tally(String key, Stream<PaperPod> pods, Predicate<ClusterNode> counts) {
        this.key = key;
        this.counts = counts;
        pods.forEach(pod -> {
            pod.tallies.add(this);
            pod.nodes.forEach(node -> add(node, 1));
        });
    }

    Tally(String key, Stream<PaperPod> pods) {
        this(key, pods, node -> true);
    }

    /** Adds to a count in a map that holds no zeros. */
    static <K> void add(Map<K, Integer> counts, K key, int change) {
        counts.merge(key, change, (count, more) -> count + more == 0 ? null : count + more);
    }

    void add(ClusterNode node, int change) {
        String domain = node.labels().get(key);
        if (domain != null && counts.test(node)) {
            add(podsByDomain, domain, change);
            changes++;
        }
    }

    int in(@Nullable String domain) {
        return podsByDomain.getOrDefault(domain, 0);
    }

    int around(ClusterNode node) {
        return in(node.labels().get(key));
    }

    boolean isEmpty() {
        return podsByDomain.isEmpty();
    }

    /** Returns a number that rises with every change of a count. */
    long changes() {
        return changes;
    }
}
