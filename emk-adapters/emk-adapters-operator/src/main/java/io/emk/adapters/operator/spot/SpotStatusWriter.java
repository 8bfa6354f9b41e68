package io.emk.adapters.operator.spot;

import io.emk.adapters.kubernetes.internal.Conditions;
import io.emk.adapters.kubernetes.internal.Events;
import io.emk.adapters.kubernetes.internal.Patches;
import io.emk.adapters.kubernetes.internal.spot.SpotScalerStatus;
import io.emk.adapters.kubernetes.spot.SpotApplier;
import io.emk.adapters.kubernetes.spot.SpotReading;
import io.emk.adapters.kubernetes.spot.SpotScalerResource;
import io.emk.adapters.spec.Mode;
import io.emk.model.policy.spot.SpotPlan;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Publishes one cycle's outcome in a scaler's status, with an Event for what has newly gone wrong. */
final class SpotStatusWriter {
    static final String DEADLINE_KEPT = "DeadlineKept";

    private final KubernetesClient client;
    private final SpotScalerResource resource;
    private final Events events;
    private final SpotScalerStatus before;
    private final Conditions conditions;

    SpotStatusWriter(KubernetesClient client, SpotScalerResource resource, Events events, Instant now) {
        this.client = client;
        this.resource = resource;
        this.events = events;
        this.before = Objects.requireNonNullElseGet(resource.getStatus(), SpotScalerStatus::new);
        this.conditions =
                Conditions.after(before.conditions, resource.getMetadata().getGeneration(), now);
    }

    /** Returns how long the last decision still stands: not at all if it failed, or the spec has changed. */
    Duration restOfCycle(Duration cycle, Instant now) {
        boolean stands = Conditions.isTrue(before.conditions, Conditions.READY)
                && Objects.equals(
                        before.observedGeneration, resource.getMetadata().getGeneration());
        return stands && before.decidedAt != null
                ? Duration.between(now, Instant.parse(before.decidedAt).plus(cycle))
                : Duration.ZERO;
    }

    /** Withdraws the last plan, but keeps the jobs' ages for when the cause is mended. */
    void refuse(RuntimeException problem) {
        SpotScalerStatus status = new SpotScalerStatus();
        status.memory = before.memory;
        status.machineDeployments = before.machineDeployments;
        conditions.setUnready(problem);
        if (!conditions.toList().equals(before.conditions)) {
            write(status);
        }
    }

    void publish(SpotReading reading, SpotPlan plan, SpotApplier.Report report, Map<String, Integer> bought) {
        SpotScalerStatus status = SpotScalerStatus.of(plan, reading.snapshot());
        status.machineDeployments = bought.isEmpty() ? null : bought;
        status.warnings = Stream.of(report.failed(), reading.warnings(), plan.warnings(), report.deferred())
                .flatMap(List::stream)
                .toList();
        boolean unpriced = plan.offerings().stream()
                .anyMatch(offer -> offer.verdict() == SpotPlan.OfferingReport.Verdict.STALE
                        || offer.verdict() == SpotPlan.OfferingReport.Verdict.UNKNOWN);
        if (!report.failed().isEmpty()) {
            conditions.set(Conditions.READY, false, "WriteFailed", String.join(" ", report.failed()));
        } else if (!plan.jobs().readable()) {
            conditions.set(Conditions.READY, false, "QueueUnreadable", String.join(" ", reading.warnings()));
        } else if (!reading.warnings().isEmpty() || unpriced) {
            conditions.set(Conditions.READY, false, "Degraded", String.join(" ", status.warnings));
        } else {
            conditions.setReady(
                    resource.enforces() ? "Enforced" : "Recommended",
                    plan.reasons().get(0));
        }
        String outlook = switch (plan.deadline()) {
            case KEPT -> "Kept";
            case TOO_LATE -> "TooLate";
            case INSTANCE_LIMIT -> "InstanceLimit";
            case BUDGET -> "BudgetConflict";
        };
        boolean kept = plan.deadline() == SpotPlan.DeadlineOutlook.KEPT;
        String message = kept
                ? "The plan finishes every known job in time."
                : plan.warnings().get(0);
        conditions.set(DEADLINE_KEPT, kept, outlook, message);
        write(status);
    }

    private void write(SpotScalerStatus status) {
        status.observedGeneration = resource.getMetadata().getGeneration();
        status.mode = Objects.requireNonNullElse(resource.getSpec().mode, Mode.RECOMMEND);
        status.conditions = conditions.toList();
        Patches.replaceStatus(client, resource, status);
        events.warnOfNew(resource, before.conditions, status.conditions);
    }
}
