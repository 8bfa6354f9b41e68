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

    void put(String host, HostHistory history) {
        byHost.put(host, history);
    }

    HostHistory moveTo(String host, Stage stage) {
        HostHistory moved = of(host).at(stage, now);
        put(host, moved);
        return moved;
    }

    /** The host that a machine held when the last plan was made. */
    Optional<String> formerHostOf(String machine) {
        return Optional.ofNullable(hostByMachine.get(machine)).filter(host -> isLentTo(host, machine));
    }

    /** Opens a loan for the machine that holds a host, unless it is open already. */
    void lend(Host host, String machine) {
        if (!isLentTo(host.name(), machine)) {
            endLoan(host.name());
            put(
                    host.name(),
                    of(host.name()).toBuilder()
                            .loan(new Loan(machine, now, null))
                            .stage(Stage.PROVISIONING, now)
                            .build());
        }
        put(host.name(), of(host.name()).toBuilder().owner(host.owner()).build());
    }

    private boolean isLentTo(String host, String machine) {
        return of(host).loan().filter(loan -> loan.machine().equals(machine)).isPresent();
    }

    void endLoan(String host) {
        HostHistory history = of(host);
        if (history.loan().isPresent()) {
            put(
                    host,
                    history.toBuilder()
                            .lentBefore(history.lent(now))
                            .loan(null)
                            .stage(Stage.FREE, now)
                            .build());
        }
    }

    /** Counts a failure once, however many plans see it. */
    void fail(String host) {
        HostHistory history = of(host);
        if (history.stage() != Stage.FAILED) {
            put(
                    host,
                    history.toBuilder()
                            .failures(history.failures().failed(now, settings.firstBackOff, settings.longestBackOff))
                            .stage(Stage.FAILED, now)
                            .build());
        }
    }

    /** Closes the histories of hosts that are no longer registered, once no machine is left waiting for them. */
    void retireAbsent(HostSnapshot snapshot, Map<String, Member> members) {
        for (String host : Map.copyOf(byHost).keySet()) {
            boolean missed = of(host).loan()
                    .filter(loan -> members.containsKey(loan.machine()))
                    .isPresent();
            if (!snapshot.hosts.containsKey(host) && !missed) {
                endLoan(host);
                if (moveTo(host, Stage.GONE).hasLasted(KEPT_WHEN_GONE, now)) {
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
    static String ownerKey(String owner, String host) {
        return owner.isEmpty() ? "host " + host : "owner " + owner;
    }

    HostState state() {
        Map<String, HostHistory> worthKeeping = new TreeMap<>(byHost);
        worthKeeping.values().removeIf(HostHistory.NONE::equals);
        return new HostState(worthKeeping);
    }
}
