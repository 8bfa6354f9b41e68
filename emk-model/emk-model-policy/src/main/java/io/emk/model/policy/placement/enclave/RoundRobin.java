package io.emk.model.policy.placement.enclave;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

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
        // Names up to the last one have had their turn in this round.
        Comparator<String> inTurn =
                Comparator.comparing((String name) -> name.compareTo(last) <= 0).thenComparing(name -> name);
        Optional<Integer> next = IntStream.range(0, servers.size())
                .filter(index -> servers.get(index).hasRoomFor(slice))
                .boxed()
                .min(Comparator.comparing(index -> servers.get(index).name(), inTurn));
        next.ifPresent(index -> last = servers.get(index).name());
        return next.map(index -> new Assignment(index, level));
    }
}
