package io.emk.model.policy.hosts;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What one plan hands to the next. Losing it restarts the waits and forgets failures and hours lent; a change that is
 * under way goes on, since that is read from the cluster.
 *
 * @param hosts the histories, in order of the hosts' names
 */
public record HostState(Map<String, HostHistory> hosts) {
    /** The state before the first plan. */
    public static final HostState EMPTY = new HostState(Map.of());

    /** Copies the histories. */
    public HostState {
        hosts = Collections.unmodifiableMap(new TreeMap<>(hosts));
    }

    /** Returns a host's history: {@link HostHistory#NONE} if it has none. */
    public HostHistory of(String host) {
        return hosts.getOrDefault(host, HostHistory.NONE);
    }
}
