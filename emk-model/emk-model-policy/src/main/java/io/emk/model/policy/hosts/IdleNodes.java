package io.emk.model.policy.hosts;

import io.emk.model.policy.hosts.HostHistory.Loan;
import io.emk.model.policy.hosts.HostHistory.Stage;
import io.emk.model.policy.hosts.Member.Cause;
import io.emk.model.policy.hosts.Member.Progress;
import io.emk.model.types.node.ClusterNode.Layout;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the one under-used node, if any, that goes back to its owner next. */
final class IdleNodes {
    private final Pool pool;
    private final List<Bin> stayingNodes;
    private @Nullable Layout beforePacking;

    IdleNodes(Pool pool, List<Bin> stayingNodes) {
        this.pool = pool;
        this.stayingNodes = stayingNodes;
    }

    Optional<Member> choose(boolean growing) {
        Map<String, Double> given = pool.histories.hoursByOwner();
        List<Member> idle = pool.select(this::hasBeenIdle).stream()
                .sorted(Comparator.comparing((Member member) -> member.drainingSince == null)
                        .thenComparingDouble(Member::utilisation)
                        .thenComparingDouble(member -> -given.getOrDefault(Histories.ownerKey(member.host()), 0.0)))
                .toList();
        if (idle.isEmpty() || pool.settings.steerOnly) {
            return Optional.empty();
        }
        Optional<String> hold = whyNoneGoes(growing);
        if (hold.isPresent()) {
            pool.notes.reasons.add("No under-used node goes: %s.".formatted(hold.get()));
            return Optional.empty();
        }
        for (Member member : idle) {
            Optional<String> obstacle = whyItStays(member);
            if (obstacle.isEmpty()) {
                member.leave(
                        Cause.IDLE,
                        "it has been under-used since " + history(member).stageSince());
                return Optional.of(member);
            }
            pool.notes.reasons.add("Node %s is under-used and stays: %s."
                    .formatted(member.node().name(), obstacle.get()));
        }
        return Optional.empty();
    }

    private boolean hasBeenIdle(Member member) {
        return member.stays()
                && member.progress == Progress.READY
                && history(member).stage() == Stage.IDLE
                && history(member).hasLasted(pool.settings.idleAfter, pool.now);
    }

    private Optional<String> whyNoneGoes(boolean growing) {
        if (pool.count(Member::stays) <= pool.settings.minReplicas) {
            return Optional.of("the minimum is " + pool.settings.minReplicas);
        }
        if (pool.snapshot.rollingOut) {
            return Optional.of("a rollout is under way");
        }
        if (growing || !pool.mayLower() || pool.count(this::isChanging) > 0) {
            return Optional.of("the last change has not settled");
        }
        return Optional.empty();
    }

    private boolean isChanging(Member member) {
        Instant deletingSince = member.machine.deletingSince();
        if (deletingSince != null) {
            // One that is stuck must not keep every other owner's machine for good.
            return pool.now.isBefore(deletingSince.plus(pool.settings.provisioningTimeout));
        }
        return !member.stays()
                || history(member)
                        .loan()
                        .map(Loan::joinedAt)
                        .map(joinedAt -> pool.now.isBefore(joinedAt.plus(pool.settings.settleTime)))
                        .orElse(true);
    }

    private Optional<String> whyItStays(Member member) {
        String kept = pool.snapshot.keptNodes.get(member.node().name());
        if (kept != null) {
            return Optional.of(kept);
        }
        if (member.drainingSince == null && member.node().cordoned()) {
            return Optional.of("somebody else has cordoned it");
        }
        if (Drains.isOverdue(pool, member)) {
            return Optional.of("its drain timed out");
        }
        for (WorkloadPod pod : member.movingPods()) {
            Optional<String> obstacle = whyItCannotMove(pod, member.drainingSince != null);
            if (obstacle.isPresent()) {
                return Optional.of("pod %s %s".formatted(pod.id(), obstacle.get()));
            }
        }
        return pendingPodThatFits(member)
                .map(pod -> "pending pod %s fits it".formatted(pod.id()))
                .or(() -> podThatFitsNowhereElse(member).map(pod -> "pod %s fits no other node".formatted(pod.id())));
    }

    private Optional<WorkloadPod> pendingPodThatFits(Member member) {
        // A pod with an unchecked constraint may wait for ever, and would keep every node with room.
        // One that is safe to evict may have come from this very node, and then shows that it fits no other.
        List<WorkloadPod> pending = pool.unschedulable.stream()
                .filter(pod -> pod.unchecked.isEmpty() || pod.safeToEvict)
                .toList();
        if (pending.isEmpty()) {
            return Optional.empty();
        }
        if (beforePacking == null) {
            beforePacking = pool.snapshot.layouts.get();
        }
        Bin here = new Bin(Growth.uncordoned(member.node()), member.pods, beforePacking);
        return pending.stream().filter(here::hasRoomFor).findFirst();
    }

    private Optional<String> whyItCannotMove(WorkloadPod pod, boolean draining) {
        if (pod.pinned != null) {
            return Optional.of(pod.pinned);
        }
        if (!pod.unchecked.isEmpty() && !pod.safeToEvict) {
            return Optional.of("is not known to fit elsewhere, for its " + String.join(", ", pod.unchecked));
        }
        // A drain uses up budgets itself, so once it has begun it waits for them.
        return draining ? Optional.empty() : Drains.whyNotEvictable(pod, pool.snapshot.budgets);
    }

    private Optional<WorkloadPod> podThatFitsNowhereElse(Member member) {
        // The waiting pods count too, or a new host would be called for them as soon as this one had gone.
        List<WorkloadPod> pods = new ArrayList<>(member.movingPods());
        stayingNodes.stream()
                .filter(bin -> bin.node.name().equals(member.node().name()))
                .forEach(bin -> pods.addAll(bin.awaited));
        List<Bin> others = stayingNodes.stream()
                .filter(bin -> !bin.node.name().equals(member.node().name()))
                .map(Bin::copy)
                .toList();
        // The node stays in the layout: the scheduler counts it in a topology spread until it is empty and has gone.
        pods.forEach(pod -> pool.layout.lift(pod.request, member.node()));
        Demand demand = pool.demand(pods);
        demand.packOnto(others);
        others.forEach(Bin::liftAwaited);
        pods.forEach(pod -> pool.layout.place(pod.request, member.node()));
        return demand.groups().stream().map(alike -> alike.get(0)).findFirst();
    }

    private HostHistory history(Member member) {
        return pool.histories.of(member.host().name());
    }
}
