package io.emk.model.policy.hosts;

import io.emk.model.policy.hosts.HostHistory.Stage;
import io.emk.model.policy.hosts.HostPlan.Change.Action;
import io.emk.model.policy.hosts.Member.Cause;
import io.emk.model.policy.hosts.Member.Progress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Empties the nodes that leave, within their pods' disruption budgets. */
final class Drains {
    private final Pool pool;
    private final Map<String, Integer> budgetsLeft;

    Drains(Pool pool) {
        this.pool = pool;
        this.budgetsLeft = new HashMap<>(pool.snapshot.budgets);
    }

    static boolean isOverdue(Pool pool, Member member) {
        return member.drainingSince != null
                && !pool.now.isBefore(member.drainingSince.plus(pool.settings.drainTimeout));
    }

    static Optional<String> whyNotEvictable(WorkloadPod pod, Map<String, Integer> budgets) {
        if (pod.budgets.size() > 1) {
            return Optional.of("has several disruption budgets, so Kubernetes refuses to evict it");
        }
        return pod.budgets.stream()
                .filter(budget -> budgets.getOrDefault(budget, 0) <= 0)
                .findFirst()
                .map("is protected by disruption budget %s"::formatted);
    }

    /** Takes a leaving member one step further: cordon, evict, and then let the machine go. */
    void advance(Member member) {
        boolean empty = member.pods.stream().allMatch(pod -> pod.daemon);
        if (member.node == null || !member.node.ready()) {
            // Pods on a dead node never finish terminating, and Cluster API would wait for them.
            release(member, empty ? null : "its node is not ready");
        } else if (member.drainingSince == null) {
            pool.notes.change(Action.START_DRAIN, member.node.name(), member.why);
        } else if (empty) {
            release(member, null);
        } else if (member.cause != Cause.OVER_MAXIMUM && isOverdue(pool, member)) {
            release(member, "its drain timed out");
        } else {
            evict(member);
        }
    }

    private void release(Member member, @Nullable String whyPodsAreLeft) {
        member.goesNow = pool.isSettled();
        if (member.goesNow && whyPodsAreLeft != null) {
            pool.notes.change(Action.SKIP_DRAIN, member.machine.name(), whyPodsAreLeft);
            pool.notes.warnings.add("Node %s goes with pods still on it: %s, and %s."
                    .formatted(member.machine.node(), member.why, whyPodsAreLeft));
        }
    }

    private void evict(Member member) {
        for (WorkloadPod pod : member.movingPods()) {
            Optional<String> obstacle = whyNotEvictable(pod, budgetsLeft);
            if (obstacle.isPresent()) {
                pool.notes.blockedDrains.putIfAbsent(
                        member.node().name(), "pod %s %s".formatted(pod.id(), obstacle.get()));
            } else {
                pod.budgets.forEach(budget -> budgetsLeft.merge(budget, -1, Integer::sum));
                pool.notes.change(
                        Action.EVICT_POD,
                        pod.id(),
                        "node %s is being drained".formatted(member.node().name()));
            }
        }
    }

    /** Reopens the nodes that were being drained and now stay. Their wait for idleness starts again. */
    void cancelOthers() {
        if (!pool.isSettled() && !pool.snapshot.paused) {
            return; // Whether they stay is decided in a moment.
        }
        for (Member member : pool.select(Member::stays)) {
            // Also if somebody has uncordoned it: the note would make their next cordon look like an overdue drain.
            if (member.node != null && pool.snapshot.drains.containsKey(member.node.name())) {
                pool.notes.change(Action.CANCEL_DRAIN, member.node.name(), "the node stays");
                if (member.progress == Progress.READY) {
                    pool.histories.moveTo(member.host().name(), Stage.BUSY);
                }
            }
        }
    }
}
