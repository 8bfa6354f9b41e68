package io.emk.adapters.operator.hosts;

import io.emk.adapters.kubernetes.hosts.HostApplier;
import io.emk.adapters.kubernetes.hosts.HostPoolResource;
import io.emk.adapters.kubernetes.hosts.HostReading;
import io.emk.adapters.kubernetes.internal.Conditions;
import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.internal.Events;
import io.emk.adapters.kubernetes.internal.Patches;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.internal.hosts.HostPoolStatus;
import io.emk.adapters.spec.internal.HostPoolSpec;
import io.emk.adapters.spec.internal.Reference;
import io.emk.model.policy.hosts.HostPlan;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes one pool's status and finalizer during one scan: only when they differ, and only over the version that was read. */
final class PoolStatusWriter {
    private static final String FINALIZER = EmkApi.GROUP + "/let-go";
    private static final String HELD_FOR = EmkApi.GROUP + "/held-for";

    private final KubernetesClient client;
    private final Events events;
    private final Clock clock;
    private HostPoolResource pool;

    PoolStatusWriter(KubernetesClient client, HostPoolResource pool, Events events, Clock clock) {
        this.events = events;
        this.client = client;
        this.pool = pool;
        this.clock = clock;
    }

    HostPoolResource pool() {
        return pool;
    }

    /** Returns the pool with the MachineDeployment on which it has begun something, if it is held. Its spec may name another by now. */
    Optional<HostPoolResource> held() {
        if (!pool.hasFinalizer(FINALIZER)) {
            return Optional.empty();
        }
        HostPoolResource then = client.getKubernetesSerialization().clone(pool);
        String[] name =
                pool.getMetadata().getAnnotations().getOrDefault(HELD_FOR, "").split("/", 2);
        if (name.length == 2) {
            then.getSpec().machineDeployment = new Reference(name[0], name[1]);
        }
        return Optional.of(then);
    }

    /**
     * Keeps the pool from going, so that even an operator that was down meanwhile undoes what it had begun. It is held no
     * longer than that, since nothing would remove the finalizer once EMK is uninstalled.
     */
    void setHeld(boolean held) {
        if (held != pool.hasFinalizer(FINALIZER)) {
            List<String> finalizers = new ArrayList<>(pool.getFinalizers());
            if (!finalizers.remove(FINALIZER)) {
                finalizers.add(FINALIZER);
            }
            Map<String, ?> metadata = Map.of(
                    "finalizers",
                    finalizers,
                    "annotations",
                    Patches.entry(HELD_FOR, held ? String.valueOf(pool.getSpec().machineDeployment) : null));
            pool = Patches.mergeMetadata(client.resource(pool), pool.getMetadata(), metadata);
        }
    }

    void publish(HostReading seen, HostPlan plan, HostApplier.Report report) {
        List<String> warnings = new ArrayList<>(seen.warnings());
        warnings.addAll(report.refusedEvictions());
        warnings.sort(null);
        HostPoolStatus status = HostPoolStatus.of(plan, warnings);
        status.seenTaints = seen.seenTaints();
        String blocked = plan.blockedDrains().entrySet().stream()
                .map(drain -> "Node %s: %s.".formatted(drain.getKey(), drain.getValue()))
                .collect(Collectors.joining(" "));
        String shortage =
                plan.tooFewHosts() ? "Fewer hosts are usable than minReplicas. Register more, or lower it." : "";
        Conditions conditions = conditions()
                .setReady(activity(pool.getSpec().mode), plan.reasons().get(0))
                .set("EnoughHosts", shortage.isEmpty(), shortage.isEmpty() ? "MinimumCovered" : "TooFewHosts", shortage)
                .set(
                        "DrainBlocked",
                        !blocked.isEmpty(),
                        blocked.isEmpty() ? "NotBlocked" : "DisruptionBudget",
                        blocked);
        // A conflict only means that somebody was quicker, and the next scan plans from what they wrote.
        report.failure()
                .filter(failure -> failure.getCode() != 409)
                .ifPresent(
                        failure -> conditions.set(Conditions.READY, false, "WriteFailed", Requests.describe(failure)));
        write(status, conditions);
    }

    /** Says why there is no plan, and keeps what is remembered of the hosts. */
    void refuse(RuntimeException problem) {
        HostPoolStatus status = new HostPoolStatus();
        status.hosts = previous().hosts;
        status.seenTaints = previous().seenTaints;
        write(status, conditions().setUnready(problem));
    }

    private static String activity(HostPoolSpec.Mode mode) {
        return switch (mode) {
            case RECOMMEND -> "Recommended";
            case STEER -> "Steered";
            case ENFORCE -> "Enforced";
        };
    }

    private Conditions conditions() {
        return Conditions.after(previous().conditions, pool.getMetadata().getGeneration(), clock.instant());
    }

    private HostPoolStatus previous() {
        return Objects.requireNonNullElseGet(pool.getStatus(), HostPoolStatus::new);
    }

    private void write(HostPoolStatus status, Conditions conditions) {
        status.observedGeneration = pool.getMetadata().getGeneration();
        status.conditions = conditions.toList();
        KubernetesSerialization json = client.getKubernetesSerialization();
        if (json.asJson(status).equals(json.asJson(previous()))) {
            return;
        }
        HostPoolResource next = json.clone(pool);
        next.setStatus(status);
        List<Condition> before = previous().conditions;
        // Not a patch: this status holds the planner's state, which a write from a stale copy would set back.
        pool = client.resource(next).updateStatus();
        events.warnOfNew(pool, before, status.conditions, "NotBlocked");
    }
}
