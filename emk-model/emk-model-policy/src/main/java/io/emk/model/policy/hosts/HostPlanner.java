package io.emk.model.policy.hosts;

import io.emk.model.policy.hosts.HostPlan.Standing;
import io.emk.model.policy.hosts.HostPlan.Standing.Phase;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Decides which hosts a pool takes and gives back. Pure and thread-safe: call it again every few seconds, with a new
 * snapshot and the last plan's state.
 *
 * <p>A plan never raises the replicas above the maximum or the usable hosts, and never lowers them below the minimum
 * unless the hosts are too few. Replicas that are out of bounds already are brought back, as soon as the nodes are
 * drained and no rollout or earlier change is under way.
 */
public final class HostPlanner {
    private final HostSettings settings;

    /** Creates the planner of one pool. */
    public HostPlanner(HostSettings settings) {
        this.settings = settings;
    }

    /** Returns the next step for the pool. Start with {@link HostState#EMPTY}. */
    public HostPlan plan(HostSnapshot snapshot, HostState state) {
        Pool pool = new Pool(snapshot, state, settings);
        Inspection.run(pool);
        pool.findFreeHosts();

        Drains drains = new Drains(pool);
        pool.select(member -> member.cause != null).forEach(drains::advance);

        Growth growth = new Growth(pool);
        Map<String, String> chosen = growth.choose();

        new IdleNodes(pool, growth.stayingNodes()).choose(!chosen.isEmpty()).ifPresent(drains::advance);
        drains.cancelOthers();

        int replicas = Resizing.run(pool, chosen.size(), growth.beyondSlots());
        if (pool.hasTooFewHosts()) {
            pool.notes.warnings.add("The minimum is %d, and too few hosts are usable. Register more, or lower it."
                    .formatted(settings.minReplicas));
        }
        Notes notes = pool.notes;
        notes.changes.sort(Comparator.comparing(HostPlan.Change::action));
        return new HostPlan(
                snapshot.replicas,
                replicas,
                pool.usableHosts(),
                pool.hasTooFewHosts(),
                List.copyOf(notes.changes),
                Collections.unmodifiableMap(standings(pool, chosen)),
                Collections.unmodifiableMap(notes.unplacedPods),
                Collections.unmodifiableMap(notes.blockedDrains),
                List.copyOf(notes.reasons),
                List.copyOf(notes.warnings),
                pool.histories.state());
    }

    private static Map<String, Standing> standings(Pool pool, Map<String, String> chosen) {
        Map<String, Standing> standings = new TreeMap<>(pool.spare);
        chosen.forEach((host, reason) -> standings.put(host, new Standing(Phase.CHOSEN, reason)));
        for (Member member : pool.select(member -> member.host != null)) {
            standings.put(member.host().name(), standing(member));
        }
        return standings;
    }

    private static Standing standing(Member member) {
        if (!member.stays()) {
            return new Standing(member.holdsHost() ? Phase.DRAINING : Phase.RETURNING, member.why);
        }
        return switch (member.progress) {
            case READY -> new Standing(Phase.PROVISIONED, "");
            case UNREADY -> new Standing(Phase.PROVISIONED, "its node is not ready");
            default -> new Standing(Phase.PROVISIONING, "");
        };
    }
}
