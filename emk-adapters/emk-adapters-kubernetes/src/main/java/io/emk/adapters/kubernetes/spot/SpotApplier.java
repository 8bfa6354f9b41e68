package io.emk.adapters.kubernetes.spot;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployments;
import io.emk.adapters.spec.internal.Reference;
import io.emk.adapters.spec.internal.ScalerSetup;
import io.emk.model.policy.spot.SpotPlan;
import io.fabric8.kubernetes.api.model.autoscaling.v1.Scale;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Carries out a {@link SpotPlan} through the {@code scale} subresources. Thread-safe. */
public final class SpotApplier {
    private static final int MOST_CONFLICTS = 5;

    private final KubernetesClient client;
    private final MachineDeployments machineDeployments;

    /** A sentence for each change that was made, put off until a later cycle, or refused by the API server. */
    public record Report(List<String> applied, List<String> deferred, List<String> failed) {
        /** Returns the report of applying nothing. */
        public static Report empty() {
            return new Report(List.of(), List.of(), List.of());
        }

        /** Copies the lists. */
        public Report {
            applied = List.copyOf(applied);
            deferred = List.copyOf(deferred);
            failed = List.copyOf(failed);
        }
    }

    /** Writes through a client that stays the caller's to close. */
    public SpotApplier(KubernetesClient client) {
        this.client = client;
        this.machineDeployments = new MachineDeployments(client);
    }

    /** Adds machines, then scales the Deployment, then removes machines. One failure does not stop the other changes. */
    public Report apply(SpotReading reading, SpotPlan plan) {
        ScalerSetup scaler = reading.scaler;
        Run run = new Run();
        run.scaleMachines(scaler, plan, change -> change.after() > change.before());
        if (plan.replicas().isChange()) {
            run.attempt(
                    "Deployment " + scaler.deployment(), () -> run.scaleReplicas(scaler.deployment(), plan.replicas()));
        }
        run.scaleMachines(scaler, plan, change -> change.after() < change.before());
        return new Report(run.applied, run.deferred, run.failed);
    }

    private final class Run {
        final List<String> applied = new ArrayList<>();
        final List<String> deferred = new ArrayList<>();
        final List<String> failed = new ArrayList<>();

        void scaleMachines(ScalerSetup scaler, SpotPlan plan, Predicate<SpotPlan.Change> wanted) {
            plan.instances().forEach((offering, change) -> {
                Reference name = scaler.machineDeployments().get(offering);
                if (name != null && wanted.test(change)) {
                    attempt(
                            "MachineDeployment " + name,
                            () -> machineDeployments
                                    .get(name.namespace(), name.name())
                                    .filter(machines -> !machines.paused() && machines.replicas() != change.after())
                                    .ifPresent(machines -> scale(machines, change.after())));
                }
            });
        }

        // Cluster API deletes the wrong machines, or too many, if it is scaled down in the middle of another change.
        private void scale(MachineDeployment machines, int count) {
            if (count > 0 && count < machines.replicas() && (machines.rollingOut() || !machines.observed())) {
                deferred.add("%s stays at %d until its rollout or last change has settled."
                        .formatted(machines, machines.replicas()));
                return;
            }
            machineDeployments.scale(machines, count);
            applied.add("Scaled %s from %d to %d.".formatted(machines, machines.replicas(), count));
        }

        void scaleReplicas(Reference name, SpotPlan.Change change) {
            var deployment =
                    client.apps().deployments().inNamespace(name.namespace()).withName(name.name());
            Scale scale = deployment.scale();
            if (requireNonNullElse(scale.getSpec().getReplicas(), 0) != change.before()) {
                deferred.add("Deployment %s was scaled by somebody else meanwhile.".formatted(name));
                return;
            }
            scale.getSpec().setReplicas(change.after());
            deployment.scale(scale);
            applied.add("Scaled Deployment %s from %d to %d.".formatted(name, change.before(), change.after()));
        }

        /** A change reads afresh and names that version, so a replaced leader's write cannot undo its successor's. */
        void attempt(String subject, Runnable change) {
            attempt(subject, change, MOST_CONFLICTS);
        }

        private void attempt(String subject, Runnable change, int triesLeft) {
            try {
                change.run();
            } catch (KubernetesClientException e) {
                if (e.getCode() == 409 && triesLeft > 1) {
                    attempt(subject, change, triesLeft - 1);
                    return;
                }
                failed.add("%s was not scaled: %s".formatted(subject, Requests.describe(e)));
            }
        }
    }
}
