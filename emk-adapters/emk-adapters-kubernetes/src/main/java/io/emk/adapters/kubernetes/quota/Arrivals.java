package io.emk.adapters.kubernetes.quota;

import io.emk.model.types.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The pods and claims that a pool's webhook has seen, and that no watch can show: those on their way to being stored,
 * and those that were refused. Thread-safe.
 */
final class Arrivals {
    // One that a later step of admission refuses is never stored.
    private static final Duration LONGEST_WAY = Duration.ofSeconds(5);
    private static final Duration REFUSAL_COUNTS_FOR = Duration.ofMinutes(1);
    private static final int MOST_REFUSALS = 200;

    /** An arrival, and when it was passed or refused. */
    private record Sighting(Arrival arrival, Instant at) {}

    /** One namespace's arrivals. Each has its own lock, so that a busy tenant keeps no other waiting. */
    final class Door {
        private final String namespace;
        private final List<Sighting> passed = new ArrayList<>(0);
        private final Map<String, Sighting> refused = new LinkedHashMap<>();
        private int shutBy;

        private Door(String namespace) {
            this.namespace = namespace;
        }

        /** Returns what has passed the webhook and is not yet in the cache. The quota may have counted some of it. */
        synchronized Resources onTheirWay(Instant now, ClusterView cluster) {
            passed.removeIf(
                    it -> now.isAfter(it.at().plus(LONGEST_WAY)) || it.arrival().isStored(cluster));
            if (passed.isEmpty()) {
                expecting.remove(namespace);
            }
            return passed.stream().map(it -> it.arrival().request()).reduce(Resources.NONE, Resources::plus);
        }

        synchronized void pass(Arrival arrival, Instant now) {
            passed.add(new Sighting(arrival, now));
            expecting.add(namespace);
            refused.remove(arrival.sameAgain());
        }

        /** Returns whether this is new demand, and not another try. */
        synchronized boolean refuse(Arrival arrival, Instant now, ClusterView cluster) {
            // Under this lock, so that whoever reads the note finds the refusal.
            cluster.journal.note(namespace);
            return (refused.size() < MOST_REFUSALS || refused.containsKey(arrival.sameAgain()))
                    && refused.put(arrival.sameAgain(), new Sighting(arrival, now)) == null;
        }

        /** While a quota is being written, no pod may count on the room that it had. */
        synchronized void shut() {
            shutBy++;
        }

        synchronized void reopen() {
            shutBy--;
        }

        synchronized boolean isShut() {
            return shutBy > 0;
        }

        private synchronized List<Arrival> refusals(Instant now, ClusterView cluster) {
            refused.values()
                    .removeIf(it -> now.isAfter(it.at().plus(REFUSAL_COUNTS_FOR))
                            || it.arrival().isStored(cluster));
            return refused.isEmpty()
                    ? List.of()
                    : refused.values().stream().map(Sighting::arrival).toList();
        }
    }

    private final Map<String, Door> doors = new ConcurrentHashMap<>();
    private final Set<String> expecting = ConcurrentHashMap.newKeySet();
    private Set<String> kept = Set.of();
    private volatile boolean seen;

    /** Returns whether a webhook serves the pool. */
    boolean areSeen() {
        return seen;
    }

    void setSeen(boolean seen) {
        this.seen = seen;
    }

    Door at(String namespace) {
        return doors.computeIfAbsent(namespace, Door::new);
    }

    /** Returns the namespaces into which something may be on its way. */
    Set<String> expecting() {
        return Set.copyOf(expecting);
    }

    /** Returns the refusals that still count as demand, oldest first. */
    List<Arrival> refusals(String namespace, Instant now, ClusterView cluster) {
        Door door = doors.get(namespace);
        return door == null ? List.of() : door.refusals(now, cluster);
    }

    @SuppressWarnings("ReferenceEquality") // Readings share the set until the pool is declared anew.
    synchronized void keepOnly(Set<String> namespaces) {
        if (namespaces != kept) {
            doors.keySet().retainAll(namespaces);
            expecting.retainAll(namespaces);
            kept = namespaces;
        }
    }
}
