package io.emk.model.policy.quota.internal.claim;

/**
 * What each row could use of one resource. A column may be the very array of another that it equals, so none is written.
 *
 * @param floor its {@code min}, within its ceiling and less what is lent
 * @param ceiling the lower of its {@code max} and its namespace's other quotas
 * @param service the part of its use that is meant to keep running
 * @param wantedService that, and the pods that its controllers are about to bring back
 * @param beforePods what it needs before the first of its waiting pods
 * @param held the use that it had a moment ago, within its share or before a rolling update, and may come back to
 * @param takenBack the use that pods were evicted for
 * @param live its live demand: all the above, and the waiting pods that its ceiling has room for
 * @param roomToRoll its live demand, with room for a rolling update at full speed
 * @param declared its request, or its whole {@code min} if that is larger
 */
@SuppressWarnings("ArrayRecordComponent") // Columns are shared, and never compared.
public record Claim(
        long[] floor,
        long[] ceiling,
        long[] service,
        long[] wantedService,
        long[] beforePods,
        long[] held,
        long[] takenBack,
        long[] live,
        long[] roomToRoll,
        long[] declared) {}
