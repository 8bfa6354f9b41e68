package io.emk.adapters.kubernetes.spot;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.internal.clusterapi.Machine;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.emk.adapters.spec.internal.Reference;
import io.emk.model.policy.spot.JobQueueException;
import io.emk.model.policy.spot.SpotPlan;
import io.emk.model.policy.spot.SpotPlan.Change;
import io.fabric8.kubernetes.api.model.autoscaling.v1.Scale;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Carries out a {@link SpotPlan}: it scales, and chooses the machines and workers that go. Thread-safe. */
public final class SpotApplier {
    private static final int MOST_CONFLICTS = 5;

    /** The ReplicaSet replaces a stopped worker until the replicas fall, and these few take less time than a pod's start. */
    private static final int STOPPED_AT_ONCE = 16;

    private final KubernetesClient client;

    /** A sentence for each change that was made, put off until a later cycle, or refused by the API server. */
    public record Report(List<String> applied, List<String> deferred, List<String> failed) {
        /** Returns the report of applying nothing. */
        public static Report empty() {
            return new Report(List.of(), List.of(), List.of());
        }
    }

    /** Writes through a client that stays the caller's to close. */
    public SpotApplier(KubernetesClient client) {
        this.client = client;
    }

    /**
     * Adds machines, then stops workers and scales the Deployment, then removes machines. Idle workers go first, and each
     * gets twice the time of a job to finish. One failure does not stop the other changes.
     */
    public Report apply(SpotReading reading, SpotPlan plan) {
        Run run = new Run(reading);
        run.changeMachines(plan, change -> change.after() > change.before(), run::scale);
        Set<String> marked = new HashSet<>();
        run.changeMachines(plan, change -> change.after() < change.before(), (pool, count) -> {
            run.mark(pool, count);
            marked.add(pool.toString());
        });
        if (plan.replicas().isChange() || !marked.isEmpty() || reading.hasNotices()) {
            run.attempt(
                    "Deployment " + reading.scaler.deployment(),
                    () -> run.scaleWorkers(plan.replicas(), !marked.isEmpty()));
        }
        run.changeMachines(plan, change -> change.after() < change.before(), (pool, count) -> {
            if (marked.contains(pool.toString())) {
                run.scale(pool, count);
            }
        });
        return new Report(List.copyOf(run.applied), List.copyOf(run.deferred), List.copyOf(run.failed));
    }

    private final class Run {
        final List<String> applied = new ArrayList<>();
        final Set<String> deferred = new LinkedHashSet<>();
        final Set<String> failed = new LinkedHashSet<>();
        private final SpotReading reading;
        private final Reference deployment;
        private @Nullable Departures departures;

        Run(SpotReading reading) {
            this.reading = reading;
            this.deployment = reading.scaler.deployment();
        }

        void changeMachines(SpotPlan plan, Predicate<Change> wanted, ObjIntConsumer<MachineDeployment> step) {
            plan.instances().forEach((offering, change) -> {
                Reference name = reading.scaler.machineDeployments().get(offering);
                if (name != null && wanted.test(change)) {
                    attempt(
                            "MachineDeployment " + name,
                            () -> MachineDeployment.fetch(client, name)
                                    .filter(pool -> mayChange(pool, change))
                                    .ifPresent(pool -> step.accept(pool, change.after())));
                }
            });
        }

        private boolean mayChange(MachineDeployment pool, Change change) {
            if (pool.paused()
                    || pool.replicas() == change.after()
                    || pool.whyNotScalable(client).isPresent()) {
                return false;
            }
            if (pool.replicas() != change.before()) {
                deferred.add(pool + " was scaled by somebody else meanwhile.");
                return false;
            }
            // Cluster API deletes the wrong machines, or too many, if it is scaled down during another change.
            if (change.after() > 0 && change.after() < change.before() && (pool.rollingOut() || !pool.observed())) {
                deferred.add("%s stays at %d until its rollout or last change has settled."
                        .formatted(pool, pool.replicas()));
                return false;
            }
            return true;
        }

        /** Leaves Cluster API's mark on just the machines that are to go. */
        void mark(MachineDeployment pool, int keep) {
            List<Machine> machines = Departures.staying(client, pool);
            List<Machine> going = departures().chooseMachines(machines, keep);
            for (Machine machine : machines) {
                boolean goes = going.contains(machine);
                if (goes != machine.marked() && keep > 0) {
                    machine.setMarked(client, goes);
                }
            }
            going.forEach(departures()::leave);
        }

        void scale(MachineDeployment pool, int count) {
            pool.scale(client, count);
            applied.add("Scaled %s from %d to %d.".formatted(pool, pool.replicas(), count));
        }

        /** A ReplicaSet knows neither who is busy nor how long a job takes, so workers are stopped here, by name. */
        void scaleWorkers(Change change, boolean machinesGo) {
            boolean anyGo = machinesGo || reading.hasNotices() || change.after() < change.before();
            List<Worker> going = anyGo ? departures().chooseWorkers(change.after()) : List.of();
            int replicas = change.before();
            int stopped = 0;
            if (!going.isEmpty() && !setReplicas(replicas, replicas)) {
                return;
            }
            do {
                List<Worker> batch = going.subList(stopped, Math.min(going.size(), stopped + STOPPED_AT_ONCE));
                batch.forEach(this::stop);
                stopped += batch.size();
                int next = stopped == going.size() ? change.after() : Math.max(change.after(), replicas - batch.size());
                if (!setReplicas(replicas, next)) {
                    return;
                }
                replicas = next;
            } while (stopped < going.size());
            if (stopped > 0) {
                applied.add("Told %d of the pods of Deployment %s to finish.".formatted(stopped, deployment));
            }
            if (change.isChange()) {
                applied.add(
                        "Scaled Deployment %s from %d to %d.".formatted(deployment, change.before(), change.after()));
            }
        }

        private void stop(Worker worker) {
            client.pods()
                    .inNamespace(deployment.namespace())
                    .withName(worker.name())
                    .withGracePeriod(departures().graceSeconds(worker))
                    .delete();
        }

        /** Returns false, and changes nothing, unless the replicas are as expected. */
        private boolean setReplicas(int expected, int count) {
            var target = client.apps()
                    .deployments()
                    .inNamespace(deployment.namespace())
                    .withName(deployment.name());
            for (int tries = 1; ; tries++) {
                Scale scale = target.scale();
                if (requireNonNullElse(scale.getSpec().getReplicas(), 0) != expected) {
                    deferred.add("Deployment %s was scaled by somebody else meanwhile.".formatted(deployment));
                    return false;
                }
                if (count == expected) {
                    return true;
                }
                try {
                    scale.getSpec().setReplicas(count);
                    target.scale(scale);
                    return true;
                } catch (KubernetesClientException e) {
                    // Each stopped worker changes the Deployment's status, and so its version.
                    if (e.getCode() != 409 || tries == MOST_CONFLICTS * STOPPED_AT_ONCE) {
                        throw e;
                    }
                }
            }
        }

        private Departures departures() {
            if (departures == null) {
                List<Worker> workers = Worker.running(client, deployment, reading.workers);
                departures = new Departures(
                        workers,
                        busyWorkers(),
                        reading.noticedNodes,
                        reading.settings().timePerJob());
            }
            return departures;
        }

        private Set<String> busyWorkers() {
            try {
                return reading.queue == null ? Set.of() : reading.queue.busyWorkers();
            } catch (JobQueueException e) {
                deferred.add("Idle workers could not be told from busy ones: " + e.getMessage());
                return Set.of();
            }
        }

        /** A change reads afresh and names that version, so a replaced leader's write cannot undo its successor's. */
        void attempt(String subject, Runnable change) {
            for (int tries = 1; ; tries++) {
                try {
                    change.run();
                    return;
                } catch (KubernetesClientException e) {
                    if (e.getCode() != 409 || tries == MOST_CONFLICTS) {
                        failed.add("%s was not scaled: %s".formatted(subject, Requests.describe(e)));
                        return;
                    }
                }
            }
        }
    }
}
