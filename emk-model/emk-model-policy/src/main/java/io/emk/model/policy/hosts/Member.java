package io.emk.model.policy.hosts;

import io.emk.model.types.Resources;
import io.emk.model.types.host.Host;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.PodRequest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A machine with its host, node and pods, and what the plan has decided about it so far. */
final class Member {
    enum Progress {
        HOSTLESS,
        JOINING,
        READY,
        UNREADY,
        DELETING
    }

    enum Cause {
        /** The host is not ours to keep, so no budget holds the drain up for good. */
        HOST_WANTED,
        /** The host failed, or the machine never had one. */
        BROKEN,
        OVER_MAXIMUM,
        IDLE
    }

    final PoolMachine machine;
    final @Nullable Host host;
    final @Nullable ClusterNode node;
    final List<WorkloadPod> pods;
    final @Nullable Instant drainingSince;

    Progress progress = Progress.HOSTLESS;

    @Nullable
    Cause cause;

    String why = "";
    /** Whether this plan deletes the machine, as opposed to draining it first. */
    boolean goesNow;

    Member(PoolMachine machine, @Nullable Host host, HostSnapshot snapshot, Map<String, List<WorkloadPod>> podsByNode) {
        String nodeName = Objects.requireNonNullElse(machine.node(), "");
        this.machine = machine;
        this.host = host;
        node = snapshot.nodes.get(nodeName);
        pods = podsByNode.getOrDefault(nodeName, List.of());
        // A node that somebody has uncordoned takes pods again, so its drain starts anew.
        drainingSince = node != null && node.cordoned() ? snapshot.drains.get(nodeName) : null;
    }

    /** Decides that the member leaves. The first cause stands. */
    void leave(Cause cause, String why) {
        if (this.cause == null) {
            this.cause = cause;
            this.why = why;
        }
    }

    /** Whether it has a host and keeps it. */
    boolean stays() {
        return cause == null && holdsHost();
    }

    /** Whether it is a replica with a host once this plan is applied, if only to be drained. */
    boolean holdsHost() {
        return !goesNow && progress != Progress.HOSTLESS && progress != Progress.DELETING;
    }

    Host host() {
        return Objects.requireNonNull(host);
    }

    ClusterNode node() {
        return Objects.requireNonNull(node);
    }

    List<WorkloadPod> movingPods() {
        return pods.stream().filter(WorkloadPod::moves).toList();
    }

    /** What the node has for pods that are not its daemons. */
    Resources room() {
        Resources room = node().allocatable();
        for (WorkloadPod pod : pods) {
            room = pod.daemon && !pod.terminating ? room.minus(pod.request.footprint()) : room;
        }
        return room.has(PodRequest.PODS) && !node().allocatable().has(PodRequest.PODS)
                ? room.with(PodRequest.PODS, Integer.MAX_VALUE)
                : room;
    }

    /** The share that the moving pods take of the resource of which they take most. */
    double utilisation() {
        if (node == null) {
            return 0;
        }
        Resources used = Resources.NONE;
        for (WorkloadPod pod : movingPods()) {
            used = used.plus(pod.request.requests());
        }
        return Bin.dominantShare(used, room());
    }
}
