package io.emk.model.policy.hosts;

import io.emk.model.policy.hosts.HostHistory.Loan;
import io.emk.model.policy.hosts.HostHistory.Stage;
import io.emk.model.types.host.Host;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** The hosts' histories, as one plan brings them up to date. */
final class Histories {
    // Long enough that registering a failing machine anew does not clear its record.
    private static final Duration KEPT_WHEN_GONE = Duration.ofDays(30);

    private final Map<String, HostHistory> byHost;
    private final Map<String, String> hostByMachine = new HashMap<>();
    private final HostSettings settings;
    private final Instant now;

    Histories(HostState state, HostSettings settings, Instant now) {
        this.byHost = new TreeMap<>(state.hosts());
        this.settings = settings;
        this.now = now;
        byHost.forEach((host, history) -> history.loan().ifPresent(loan -> hostByMachine.put(loan.machine(), host)));
    }

    HostHistory of(String host) {
        return byHost.getOrDefault(host, HostHistory.NONE);
    }

    /** Changes a host's history, and returns the new one. */
    HostHistory update(String host, UnaryOperator<HostHistory> change) {
        byHost.put(host, change.apply(of(host)));
        return of(host);
    }

    HostHistory moveTo(String host, Stage stage) {
        return update(host, history -> history.at(stage, now));
    }

    void fail(String host) {
        update(host, history -> history.failed(settings, now));
    }

    /** The host that a machine held when the last plan was made. */
    Optional<String> formerHostOf(String machine) {
        return Optional.ofNullable(hostByMachine.get(machine)).filter(host -> of(host).isLentTo(machine));
    }

    /** Closes the histories of hosts that are no longer registered, once no machine is left waiting for them. */
    void retireAbsent(HostSnapshot snapshot, Map<String, Member> members) {
        for (String host : Map.copyOf(byHost).keySet()) {
            boolean missed = of(host).loan()
                    .map(Loan::machine)
                    .filter(members::containsKey)
                    .isPresent();
            if (!snapshot.hosts.containsKey(host) && !missed) {
                HostHistory gone = update(host, history -> history.returned(now).at(Stage.GONE, now));
                if (gone.hasLasted(KEPT_WHEN_GONE, now)) {
                    byHost.remove(host);
                }
            }
        }
    }

    /** The hours that each owner's hosts have been lent. */
    Map<String, Double> hoursByOwner() {
        Map<String, Double> hours = new HashMap<>();
        byHost.forEach((host, history) ->
                hours.merge(ownerKey(history.owner(), host), history.lent(now).toSeconds() / 3600.0, Double::sum));
        return hours;
    }

    /** A host without a known owner is an owner of its own. */
    static String ownerKey(Host host) {
        return ownerKey(host.owner(), host.name());
    }

    private static String ownerKey(String owner, String host) {
        return owner.isEmpty() ? "host " + host : "owner " + owner;
    }

    HostState state() {
        Map<String, HostHistory> worthKeeping = new TreeMap<>(byHost);
        worthKeeping.values().removeIf(HostHistory.NONE::equals);
        return new HostState(worthKeeping);
    }
}
