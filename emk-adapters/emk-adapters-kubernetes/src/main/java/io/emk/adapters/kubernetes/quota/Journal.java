package io.emk.adapters.kubernetes.quota;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** The namespaces that have changed lately, in order, for those who must not go through them all. Thread-safe. */
final class Journal {
    private final String[] latest = new String[1 << 14];
    private long written;

    synchronized void note(String namespace) {
        latest[(int) (written++ % latest.length)] = namespace;
    }

    /** Returns a mark for this moment. Take it before reading what it is to guard. */
    synchronized long mark() {
        return written;
    }

    /** Returns the namespaces that have changed since a mark, in a new set. It is not known if that is too long ago. */
    synchronized Optional<Set<String>> since(long mark) {
        if (written - mark > latest.length) {
            return Optional.empty();
        }
        Set<String> changed = new HashSet<>();
        for (long next = mark; next < written; next++) {
            changed.add(latest[(int) (next % latest.length)]);
        }
        return Optional.of(changed);
    }

    /** Returns those of the namespaces that may have changed since a mark, in a new set. */
    Set<String> since(long mark, Set<String> namespaces) {
        Set<String> changed = since(mark).orElseGet(() -> new HashSet<>(namespaces));
        changed.retainAll(namespaces);
        return changed;
    }
}
