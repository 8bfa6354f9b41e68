package io.emk.adapters.kubernetes.quota;

import io.emk.model.types.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The pods and claims that a pool's webhook has seen, and that no watch can show: those on their way to being stored,
 * and those that were refused. Thread-safe.
 */
final class Arrivals {
    // One that a later step of admission refuses is never stored.
    private static final Duration LONGEST_WAY = Duration.ofSeconds(3);
    private static final Duration REFUSAL_COUNTS_FOR = Duration.ofMinutes(1);
    private static final int MOST_REFUSALS = 200;

    private record Passed(Arrival arrival, Instant at) {}

    /** The controller is a uid, or empty. */
    record Refusal(Arrival arrival, Instant at) {
        String controller() {
            return arrival.controller();
        }

        Resources request() {
            return arrival.request();
        }
    }

    private final Map<String, List<Passed>> passed = new HashMap<>();
    private final Map<String, Map<String, Refusal>> refused = new HashMap<>();
    private final Set<String> beingWritten = new HashSet<>();
    private volatile boolean seen;

    /** Returns whether a webhook serves the pool. */
    boolean areSeen() {
        return seen;
    }

    void setSeen(boolean seen) {
        this.seen = seen;
    }

    /** Returns what has passed the webhook and is not yet in the cache. The quota may have counted some of it. */
    synchronized Resources onTheirWay(String namespace, Instant now, ClusterView cluster) {
        List<Passed> all = passed.get(namespace);
        if (all == null) {
            return Resources.NONE;
        }
        all.removeIf(
                it -> now.isAfter(it.at().plus(LONGEST_WAY)) || it.arrival().isStored(cluster));
        if (all.isEmpty()) {
            passed.remove(namespace);
        }
        return all.stream().map(it -> it.arrival().request()).reduce(Resources.NONE, Resources::plus);
    }

    synchronized void pass(Arrival arrival, Instant now) {
        passed.computeIfAbsent(arrival.namespace(), unused -> new ArrayList<>()).add(new Passed(arrival, now));
        refused.getOrDefault(arrival.namespace(), new HashMap<>()).remove(arrival.sameAgain());
    }

    /** Returns whether this is new demand, and not another try. */
    synchronized boolean refuse(Arrival arrival, Instant now) {
        Map<String, Refusal> all = refused.computeIfAbsent(arrival.namespace(), unused -> new LinkedHashMap<>());
        return (all.size() < MOST_REFUSALS || all.containsKey(arrival.sameAgain()))
                && all.put(arrival.sameAgain(), new Refusal(arrival, now)) == null;
    }

    /** Returns the refusals that still count as demand, oldest first. */
    synchronized List<Refusal> refusals(String namespace, Instant now, ClusterView cluster) {
        Map<String, Refusal> all = refused.get(namespace);
        if (all == null) {
            return List.of();
        }
        all.values()
                .removeIf(it -> now.isAfter(it.at().plus(REFUSAL_COUNTS_FOR))
                        || it.arrival().isStored(cluster));
        if (all.isEmpty()) {
            refused.remove(namespace);
        }
        return List.copyOf(all.values());
    }

    /** While a quota is being written, no pod may count on the room that it had. */
    synchronized void setWriting(String namespace, boolean writing) {
        if (writing) {
            beingWritten.add(namespace);
        } else {
            beingWritten.remove(namespace);
        }
    }

    synchronized boolean isWriting(String namespace) {
        return beingWritten.contains(namespace);
    }

    synchronized void keepOnly(Set<String> namespaces) {
        passed.keySet().retainAll(namespaces);
        refused.keySet().retainAll(namespaces);
    }
}
