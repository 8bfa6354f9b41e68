package io.emk.adapters.operator.spot;

import io.emk.adapters.kubernetes.Conditions;
import io.emk.adapters.kubernetes.Events;
import io.emk.adapters.kubernetes.Mode;
import io.emk.adapters.kubernetes.spot.SpotApplier;
import io.emk.adapters.kubernetes.spot.SpotMemory;
import io.emk.adapters.kubernetes.spot.SpotScalerResource;
import io.emk.adapters.kubernetes.spot.SpotScalerStatus;
import io.emk.adapters.kubernetes.spot.SpotSnapshotReader;
import io.emk.model.policy.spot.OfferingReport;
import io.emk.model.policy.spot.SpotPlan;
import io.emk.model.policy.spot.SpotState;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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

    SpotState state() {
        return Optional.ofNullable(before.memory).flatMap(SpotMemory::toState).orElse(SpotState.EMPTY);
    }

    /** Withdraws the last plan, but keeps the jobs' ages for when the cause is mended. */
    void refuse(String reason, String message) {
        SpotScalerStatus status = new SpotScalerStatus();
        status.memory = before.memory;
        set(Conditions.READY, false, reason, message);
        if (!conditions.toList().equals(before.conditions)) {
            write(status);
        }
    }

    void publish(SpotSnapshotReader.Reading reading, SpotPlan plan, SpotApplier.Report report) {
        SpotScalerStatus status = SpotScalerStatus.of(plan, reading.snapshot());
        status.warnings = Stream.of(report.failed(), reading.problems(), plan.warnings(), report.deferred())
                .flatMap(List::stream)
                .toList();
        boolean unpriced = plan.offerings().stream()
                .anyMatch(offer -> offer.verdict() == OfferingReport.Verdict.STALE
                        || offer.verdict() == OfferingReport.Verdict.UNKNOWN);
        if (!report.failed().isEmpty()) {
            set(Conditions.READY, false, "ScaleFailed", String.join(" ", report.failed()));
        } else if (!plan.jobs().readable()) {
            set(Conditions.READY, false, "QueueUnreadable", String.join(" ", reading.problems()));
        } else if (!reading.problems().isEmpty() || unpriced) {
            set(Conditions.READY, false, "Degraded", String.join(" ", status.warnings));
        } else {
            set(Conditions.READY, true, "Planned", plan.reasons().get(0));
        }
        String outlook = switch (plan.deadline()) {
            case KEPT -> "Kept";
            case TOO_LATE -> "TooLate";
            case INSTANCE_LIMIT -> "InstanceLimit";
            case BUDGET -> "BudgetConflict";
        };
        boolean kept = plan.deadline() == SpotPlan.DeadlineOutlook.KEPT;
        set(
                DEADLINE_KEPT,
                kept,
                outlook,
                kept
                        ? "The plan finishes every known job in time."
                        : plan.warnings().get(0));
        write(status);
    }

    private void set(String type, boolean holds, String reason, String message) {
        conditions.set(type, holds, reason, message);
        boolean known = before.conditions != null
                && before.conditions.stream()
                        .anyMatch(it -> type.equals(it.getType()) && reason.equals(it.getReason()));
        if (!holds && !known) {
            events.warning(resource, reason, message);
        }
    }

    // The whole status is replaced, since a merge would keep the fields that are now left out.
    private void write(SpotScalerStatus status) {
        status.observedGeneration = resource.getMetadata().getGeneration();
        status.mode = Objects.requireNonNullElse(resource.getSpec().mode, Mode.RECOMMEND);
        status.conditions = conditions.toList();
        String patch = client.getKubernetesSerialization()
                .asJson(List.of(Map.of("op", "add", "path", "/status", "value", status)));
        client.resource(resource).subresource("status").patch(PatchContext.of(PatchType.JSON), patch);
    }
}
