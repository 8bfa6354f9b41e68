package io.emk.model.policy.quota;

import io.emk.model.policy.quota.internal.Rows;
import io.emk.model.policy.quota.internal.divide.Division;
import io.emk.model.policy.quota.internal.settle.Admission;
import io.emk.model.types.Resources;
import java.util.List;

/**
 * Decides, between two plans, about one pod at a time: whether it passes, or its quota is raised and whose idle headroom
 * pays, or it is blocked. It takes no floor, no held room and no room that is being saved.
 *
 * <p>It starts from the plan's snapshot, before the plan's own changes. Tell it of every write and every change of use
 * since, with {@link #observe}. It does no I/O and reads no clock. Not thread-safe.
 */
public final class QuotaAdmission {
    /** What to do about one pod. */
    public sealed interface Decision {}

    /** Nothing is to be done: the pod fits its quota, or the pool has no quota there that it could raise. */
    public record Pass() implements Decision {}

    /**
     * The pod fits once these are written.
     *
     * @param changes the decreases that pay, if any, and then the one increase
     */
    public record Raise(List<QuotaChange> changes) implements Decision {}

    /**
     * The quota will refuse the pod. Give it to the next plan as a blocked pod.
     *
     * @param message for the tenant: what bound it, and what would raise its quota. It names no other tenant
     */
    public record Blocked(String message) implements Decision {}

    private final Rows rows;
    private final Admission admission;

    QuotaAdmission(Division division) {
        rows = division.pool().rows;
        admission = new Admission(division);
    }

    /** Takes in a namespace's quota, which is in force, and its use. One that is not in the pool is ignored. */
    public void observe(String namespace, Resources quota, Resources used) {
        observe(namespace, quota, quota, used);
    }

    /** Takes in a namespace's quota as last written, the one in force, which can lag behind, and its use. */
    public void observe(String namespace, Resources quota, Resources enforced, Resources used) {
        admission.observe(namespace, quota, enforced, used);
    }

    /** Decides about a pod, or anything else that would add {@code requests} to a namespace's use. Changes nothing. */
    public Decision decide(String namespace, Resources requests) {
        Admission.Verdict verdict = admission.decide(namespace, requests);
        if (verdict.refusal().isPresent()) {
            return new Blocked(verdict.refusal().get());
        }
        return verdict.writes().isEmpty() ? new Pass() : new Raise(QuotaChange.of(rows, verdict.writes()));
    }
}
