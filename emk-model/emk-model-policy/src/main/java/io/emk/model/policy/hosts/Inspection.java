package io.emk.model.policy.hosts;

import io.emk.model.policy.hosts.HostHistory.Measure;
import io.emk.model.policy.hosts.HostHistory.Stage;
import io.emk.model.policy.hosts.Member.Cause;
import io.emk.model.policy.hosts.Member.Progress;
import io.emk.model.types.host.Host;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds how far each machine has come, and which must leave whatever the load. */
final class Inspection {
    // A new node reports Ready before these are lifted. Counting it too early would call a second host for its pods.
    private static final Set<String> START_UP_TAINTS = Set.of(
            "node.kubernetes.io/not-ready",
            "node.kubernetes.io/network-unavailable",
            "node.cluster.x-k8s.io/uninitialized",
            "node.cloudprovider.kubernetes.io/uninitialized",
            "node.cilium.io/agent-not-ready");
    private static final int UNREADY_NODES_TOLERATED = 3;

    private final Pool pool;
    private final Histories histories;

    private Inspection(Pool pool) {
        this.pool = pool;
        this.histories = pool.histories;
    }

    static void run(Pool pool) {
        Inspection inspection = new Inspection(pool);
        pool.members.values().forEach(inspection::inspect);
        inspection.dropUnreadyNodes();
        inspection.dropWhatExceedsTheMaximum();
    }

    private void inspect(Member member) {
        Host host = member.host;
        if (host != null) {
            histories.update(host.name(), history -> history.lentTo(member.machine.name(), host.owner(), pool.now));
        }
        if (isBeingDeleted(member.machine)) {
            member.progress = Progress.DELETING;
            warnIfStuck(member.machine);
        } else if (host == null) {
            inspectWithoutHost(member);
        } else {
            if (host.reclaimed()) {
                member.leave(Cause.HOST_WANTED, "its owner has reclaimed host " + host.name());
            } else if (pool.endsWithin(host, pool.settings.drainTimeout)) {
                member.leave(Cause.HOST_WANTED, "the lending hours of host %s end".formatted(host.name()));
            }
            inspectNode(member, host);
        }
    }

    // A marked machine is as good as deleted once the replicas are below the machines.
    private boolean isBeingDeleted(PoolMachine machine) {
        return machine.deletingSince() != null
                || (machine.marked() && !pool.snapshot.rollingOut && pool.machinesAlive > pool.snapshot.replicas);
    }

    private void warnIfStuck(PoolMachine machine) {
        Instant since = machine.deletingSince();
        if (since != null && since.plus(pool.settings.provisioningTimeout).isBefore(pool.now)) {
            pool.notes.warnings.add(
                    "Machine %s has been deleting since %s, and holds up its replacement. Check its host's BMC."
                            .formatted(machine.name(), since));
        }
    }

    private void inspectWithoutHost(Member member) {
        Optional<String> former = histories.formerHostOf(member.machine.name());
        if (former.isPresent() || member.machine.node() != null) {
            former.ifPresent(histories::fail);
            member.progress = isReady(member) ? Progress.READY : Progress.UNREADY;
            member.leave(
                    Cause.HOST_WANTED,
                    former.map("host %s has vanished"::formatted).orElse("its host has vanished"));
        }
    }

    private void inspectNode(Member member, Host host) {
        HostHistory history = histories.of(host.name());
        boolean joined = history.loan().orElseThrow().joinedAt() != null;
        if (isReady(member) && (joined || !isStartingUp(member))) {
            member.progress = Progress.READY;
            histories.update(host.name(), last -> last.seenReady(new Measure(host.size(), member.room()), pool.now));
            histories.moveTo(host.name(), member.utilisation() < pool.settings.idleBelow ? Stage.IDLE : Stage.BUSY);
        } else if (member.node == null && member.machine.reportedReady()) {
            member.progress = Progress.JOINING;
            pool.notes.warnings.add(
                    "Cluster API sees node %s ready, and EMK does not see it. If this lasts, check the workload cluster."
                            .formatted(member.machine.node()));
        } else if (joined) {
            member.progress = Progress.UNREADY;
            if (history.stage() != Stage.FAILED) {
                histories.moveTo(host.name(), Stage.UNREADY);
            }
        } else {
            member.progress = Progress.JOINING;
            if (host.error().isPresent()) {
                fail(member, "failed in provisioning: " + host.error().get());
            } else if (history.stage() == Stage.FAILED
                    || history.hasLasted(pool.settings.provisioningTimeout, pool.now)) {
                fail(member, "did not become a ready node in time");
            }
        }
    }

    private static boolean isReady(Member member) {
        return member.node != null && member.node.ready();
    }

    private static boolean isStartingUp(Member member) {
        return member.node().taints().stream().anyMatch(taint -> START_UP_TAINTS.contains(taint.key()));
    }

    private void dropUnreadyNodes() {
        List<Member> unready = pool.select(member -> member.stays() && member.progress == Progress.UNREADY);
        if (unready.size() > UNREADY_NODES_TOLERATED && 2 * unready.size() > pool.count(Member::stays)) {
            pool.notes.warnings.add(
                    "%d nodes are unready at once, which points to the network and not to their hosts. They are kept."
                            .formatted(unready.size()));
            // They will not all be back in the same instant, so the last of them need their full wait then.
            unready.forEach(member -> histories.moveTo(member.host().name(), Stage.BUSY));
            return;
        }
        for (Member member : unready) {
            HostHistory history = histories.of(member.host().name());
            if (history.stage() == Stage.FAILED || history.hasLasted(pool.settings.unreadyTimeout, pool.now)) {
                fail(member, "has stopped answering");
            }
        }
    }

    // An owner who takes a machine back and switches it off has not made it fail.
    private void fail(Member member, String how) {
        if (member.cause == null && !pool.snapshot.paused) {
            histories.fail(member.host().name());
            member.leave(Cause.BROKEN, "host %s %s".formatted(member.host().name(), how));
        }
    }

    private void dropWhatExceedsTheMaximum() {
        int max = pool.settings.maxReplicas;
        if (pool.mayLower() && pool.count(Member::stays) > max) {
            // Those that stay come first: the ready, then those that no drain has touched, that cannot move, or are
            // full.
            pool.select(Member::stays).stream()
                    .sorted(Comparator.comparing((Member member) -> member.progress != Progress.READY)
                            .thenComparing(member -> member.drainingSince != null)
                            .thenComparing(
                                    member -> member.movingPods().stream().allMatch(pod -> pod.pinned == null))
                            .thenComparingDouble(member -> -member.utilisation()))
                    .skip(max)
                    .forEach(member -> member.leave(Cause.OVER_MAXIMUM, "the maximum is " + max));
        }
    }
}
