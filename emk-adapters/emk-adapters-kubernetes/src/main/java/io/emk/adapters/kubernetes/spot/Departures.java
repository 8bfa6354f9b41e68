package io.emk.adapters.kubernetes.spot;

import io.emk.adapters.kubernetes.internal.clusterapi.Machine;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Chooses which machines and workers go in one scale-down: those with notice, and then the idle before the busy. */
final class Departures {
    /** The stated time of a job is a mean, so many jobs take longer. */
    private static final int GRACE_IN_JOBS = 2;

    private final List<Worker> workers;
    private final Set<String> busy;
    private final Set<String> noticedNodes;
    private final Set<String> leavingNodes;
    private final long graceSeconds;

    Departures(List<Worker> workers, Set<String> busy, Set<String> noticedNodes, Duration timePerJob) {
        this.workers = workers;
        this.busy = busy;
        this.noticedNodes = noticedNodes;
        this.leavingNodes = new HashSet<>(noticedNodes);
        this.graceSeconds = -Math.floorDiv(-GRACE_IN_JOBS * timePerJob.toMillis(), 1000);
    }

    /** Lists the machines that are not being deleted. */
    static List<Machine> staying(KubernetesClient client, MachineDeployment pool) {
        return MachineDeployment.machinesOf(client, pool.reference()).stream()
                .filter(it -> it.deletingSince().isEmpty())
                .toList();
    }

    /** Returns the machines to remove so that {@code keep} are left. */
    List<Machine> chooseMachines(List<Machine> machines, int keep) {
        Map<String, Integer> busyOn = new HashMap<>();
        Map<String, Integer> workersOn = new HashMap<>();
        for (Worker worker : workers) {
            workersOn.merge(worker.node(), 1, Integer::sum);
            busyOn.merge(worker.node(), worker.isAmong(busy) || worker.deletionCost() > 0 ? 1 : 0, Integer::sum);
        }
        return machines.stream()
                .sorted(Comparator.comparing((Machine it) -> !noticedNodes.contains(nodeOf(it)))
                        .thenComparing(Machine::nodeReady)
                        .thenComparing(it -> !it.marked())
                        .thenComparing(it -> busyOn.getOrDefault(nodeOf(it), 0))
                        .thenComparing(it -> workersOn.getOrDefault(nodeOf(it), 0))
                        .thenComparing(Machine::name))
                .limit(Math.max(0, machines.size() - keep))
                .toList();
    }

    /** Notes that a machine goes, so that its workers are stopped too. */
    void leave(Machine machine) {
        machine.nodeName().ifPresent(leavingNodes::add);
    }

    /**
     * Returns the workers to stop by name, so that at most {@code keep} run and none on a node that goes. It is empty if
     * lowering the replicas does just as well.
     */
    List<Worker> chooseWorkers(int keep) {
        List<Worker> inOrder = new ArrayList<>(workers);
        inOrder.sort(Comparator.comparing((Worker it) -> !leavingNodes.contains(it.node()))
                .thenComparing(Worker::ready)
                .thenComparing(it -> it.isAmong(busy))
                .thenComparingLong(Worker::deletionCost)
                .thenComparing(Worker::name));
        int displaced = (int)
                workers.stream().filter(it -> leavingNodes.contains(it.node())).count();
        List<Worker> going = inOrder.subList(0, Math.max(displaced, workers.size() - keep));
        boolean choiceMatters = keep > 0 && (displaced > 0 || workers.stream().anyMatch(it -> it.isAmong(busy)));
        return choiceMatters || going.stream().anyMatch(it -> it.graceSeconds() < graceSeconds) ? going : List.of();
    }

    /** Returns how long a worker gets to finish its job. An idle one ends at once anyway. */
    long graceSeconds(Worker worker) {
        return Math.max(worker.graceSeconds(), graceSeconds);
    }

    private static String nodeOf(Machine machine) {
        return machine.nodeName().orElse("");
    }
}
