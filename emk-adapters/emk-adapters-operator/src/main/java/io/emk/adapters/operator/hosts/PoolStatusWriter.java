package io.emk.adapters.operator.hosts;

import io.emk.adapters.kubernetes.Conditions;
import io.emk.adapters.kubernetes.Retry;
import io.emk.adapters.kubernetes.hosts.HostApplier;
import io.emk.adapters.kubernetes.hosts.HostObservation;
import io.emk.adapters.kubernetes.hosts.HostPoolException;
import io.emk.adapters.kubernetes.hosts.HostPoolResource;
import io.emk.adapters.kubernetes.hosts.HostPoolSpec;
import io.emk.adapters.kubernetes.hosts.HostPoolStatus;
import io.emk.model.policy.hosts.HostPlan;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes one pool's status during one scan: only when it differs, and only over the version that was read. */
final class PoolStatusWriter {
    private final KubernetesClient client;
    private final Clock clock;
    private HostPoolResource pool;

    PoolStatusWriter(KubernetesClient client, HostPoolResource pool, Clock clock) {
        this.client = client;
        this.pool = pool;
        this.clock = clock;
    }

    HostPoolResource pool() {
        return pool;
    }

    void publish(HostObservation seen, HostPlan plan) {
        publish(seen, plan, new HostApplier.Report(List.of(), List.of(), Optional.empty()));
    }

    void publish(HostObservation seen, HostPlan plan, HostApplier.Report report) {
        List<String> warnings = new ArrayList<>(seen.warnings());
        warnings.addAll(report.refusedEvictions());
        warnings.sort(null);
        HostPoolStatus status = HostPoolStatus.of(plan, warnings);
        String blocked = plan.blockedDrains().entrySet().stream()
                .map(drain -> "Node %s: %s.".formatted(drain.getKey(), drain.getValue()))
                .collect(Collectors.joining(" "));
        Conditions conditions = conditions()
                .set(
                        Conditions.READY,
                        true,
                        activity(pool.getSpec().mode),
                        plan.reasons().get(0))
                .set(
                        "EnoughHosts",
                        !plan.tooFewHosts(),
                        plan.tooFewHosts() ? "TooFewHosts" : "MinimumCovered",
                        plan.tooFewHosts()
                                ? "Fewer hosts are usable than minReplicas. Register more, or lower it."
                                : "")
                .set(
                        "DrainBlocked",
                        !blocked.isEmpty(),
                        blocked.isEmpty() ? "NotBlocked" : "DisruptionBudget",
                        blocked);
        // A conflict only means that somebody was quicker, and the next scan plans from what they wrote.
        report.failure()
                .filter(failure -> failure.getCode() != 409)
                .ifPresent(failure -> conditions.set(Conditions.READY, false, "WriteFailed", Retry.describe(failure)));
        write(status, conditions);
    }

    /** Says why there is no plan, and keeps what is remembered of the hosts. Returns the message if it is news. */
    Optional<String> refuse(RuntimeException problem) {
        String reason = problem instanceof HostPoolException known ? known.reason() : "InvalidSpec";
        String message = String.valueOf(problem.getMessage());
        if (problem instanceof KubernetesClientException refusal) {
            reason = "ReadFailed";
            message = Retry.describe(refusal);
        }
        HostPoolStatus status = new HostPoolStatus();
        status.hosts = previous().hosts;
        boolean news = write(status, conditions().set(Conditions.READY, false, reason, message));
        return news ? Optional.of(message) : Optional.empty();
    }

    private static String activity(HostPoolSpec.Mode mode) {
        return switch (mode) {
            case RECOMMEND -> "Recommending";
            case STEER -> "Steering";
            case ENFORCE -> "Enforcing";
        };
    }

    private Conditions conditions() {
        return Conditions.after(previous().conditions, pool.getMetadata().getGeneration(), clock.instant());
    }

    private HostPoolStatus previous() {
        return Objects.requireNonNullElseGet(pool.getStatus(), HostPoolStatus::new);
    }

    private boolean write(HostPoolStatus status, Conditions conditions) {
        status.observedGeneration = pool.getMetadata().getGeneration();
        status.conditions = conditions.toList();
        KubernetesSerialization json = client.getKubernetesSerialization();
        if (json.asJson(status).equals(json.asJson(previous()))) {
            return false;
        }
        HostPoolResource next = json.clone(pool);
        next.setStatus(status);
        pool = client.resource(next).updateStatus();
        return true;
    }
}
