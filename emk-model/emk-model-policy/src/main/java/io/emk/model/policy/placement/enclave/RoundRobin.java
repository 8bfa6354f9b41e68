package io.emk.model.policy.placement.enclave;

import java.util.List;
import java.util.Optional;

/** Takes turns by name rather than by position, since an extender is shown other servers at each call. */
final class RoundRobin implements EnclaveScheduler {
    private final double level;
    private String last = "";

    RoundRobin(double level) {
        this.level = level;
    }

    @Override
    public Optional<Assignment> choose(EnclaveSnapshot snapshot) {
        EnclaveSnapshot.Slice slice = snapshot.request().slice(level);
        List<EnclaveSnapshot.Server> servers = snapshot.servers();
        int next = -1;
        for (int i = 0; i < servers.size(); i++) {
            if (servers.get(i).hasRoomFor(slice) && (next < 0 || comesSooner(servers.get(i), servers.get(next)))) {
                next = i;
            }
        }
        if (next < 0) {
            return Optional.empty();
        }
        last = servers.get(next).name();
        return Optional.of(new Assignment(next, level));
    }

    private boolean comesSooner(EnclaveSnapshot.Server one, EnclaveSnapshot.Server other) {
        boolean oneThisRound = one.name().compareTo(last) > 0;
        boolean otherThisRound = other.name().compareTo(last) > 0;
        return oneThisRound == otherThisRound ? one.name().compareTo(other.name()) < 0 : oneThisRound;
    }
}
