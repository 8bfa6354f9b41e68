package io.emk.model.policy.quota.internal.takeback;

import io.emk.model.types.tenant.TenantObservation.RunningPod;

/**
 * One pod that is to be evicted.
 *
 * @param leaf where it runs
 * @param claimant the leaf that gets its room
 * @param resource the index of a resource that the claimant lacks, and of which the leaf is above its share
 * @param withinFloor whether the claim is within the claimant's floor
 */
public record Victim(int leaf, RunningPod pod, int claimant, int resource, boolean withinFloor) {}
