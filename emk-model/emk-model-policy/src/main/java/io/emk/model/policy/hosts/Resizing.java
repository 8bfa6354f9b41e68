package io.emk.model.policy.hosts;

import io.emk.model.policy.hosts.HostPlan.Change.Action;
import io.emk.model.policy.hosts.Member.Cause;
import io.emk.model.policy.hosts.Member.Progress;
import java.util.ArrayList;
import java.util.List;

/** Turns what stays, comes and goes into writes that make Cluster API delete exactly the right machines. */
final class Resizing {
    private Resizing() {}

    /** Returns the replicas after the plan. */
    static int run(Pool pool, int chosen, int beyondSlots) {
        int before = pool.snapshot.replicas;
        int after = before;
        if (pool.mayLower()) {
            after = pool.count(Member::holdsHost) + chosen;
            dropHostlessMachines(pool, chosen);
        } else if (pool.mayRaise()) {
            after = Math.max(before, (int) Math.min(pool.settings.maxReplicas, (long) before + beyondSlots));
        }
        List<Member> going = pool.select(member -> member.goesNow);
        // Cluster API deletes as many as the replicas fall short of the live machines. The others are replaced.
        int lowered = pool.mayLower() ? Math.max(0, pool.machinesAlive - after) : 0;
        List<Member> marked = going.subList(0, lowered);
        for (Member member : going) {
            Action action = marked.contains(member) ? Action.MARK_MACHINE : Action.DELETE_MACHINE;
            pool.notes.change(action, member.machine.name(), member.why);
        }
        if (pool.mayRaise()) {
            pool.select(member -> member.machine.marked() && member.progress != Progress.DELETING && !member.goesNow)
                    .forEach(member ->
                            pool.notes.change(Action.UNMARK_MACHINE, member.machine.name(), "the mark is stale"));
        }
        String reason = explain(pool, chosen);
        pool.notes.reasons.add(0, "Replicas %d: %s.".formatted(after, reason));
        if (after != before) {
            pool.notes.change(Action.SET_REPLICAS, Integer.toString(after), "from %d; %s".formatted(before, reason));
        }
        return after;
    }

    private static void dropHostlessMachines(Pool pool, int chosen) {
        String why =
                pool.free.size() > chosen ? "the maximum is " + pool.settings.maxReplicas : "no host is free for it";
        pool.select(member -> member.progress == Progress.HOSTLESS).stream()
                .skip(chosen)
                .forEach(member -> {
                    member.leave(Cause.BROKEN, why);
                    member.goesNow = true;
                });
    }

    private static String explain(Pool pool, int chosen) {
        if (pool.settings.steerOnly) {
            return "another autoscaler sets them";
        }
        if (!pool.isSettled()) {
            return pool.snapshot.paused
                    ? "the MachineDeployment is paused"
                    : "Cluster API has yet to act on the last change";
        }
        List<String> parts = new ArrayList<>();
        int staying = pool.count(Member::stays);
        int joining = pool.count(member -> member.stays() && member.progress == Progress.JOINING);
        int draining = pool.count(Member::holdsHost) - staying;
        parts.add((staying - joining) + " in use");
        if (joining + chosen > 0) {
            parts.add((joining + chosen) + " on the way");
        }
        if (draining > 0) {
            parts.add(draining + " draining");
        }
        if (pool.snapshot.rollingOut) {
            parts.add("and never fewer during a rollout");
        }
        return String.join(", ", parts);
    }
}
