package io.emk.model.policy.quota.internal.divide;

/**
 * What each row gets of one resource. A column may be the very array of another that it equals, so none is written.
 *
 * @param share what the floors and live demand would give it if nobody's use were held
 * @param kept the part of the share that keeps its services running
 * @param granted what there is room for now, of its use, its floor and its live demand
 * @param firm that, with room to roll and its declared request
 * @param target that, with its part of what nobody asked for
 * @param isShort whether anybody is granted less than its share, so that those above theirs must not grow
 * @param reserve what is kept free for rolling updates
 */
@SuppressWarnings("ArrayRecordComponent") // Columns are shared, and never compared.
public record Allotment(
        long[] share, long[] kept, long[] granted, long[] firm, long[] target, boolean isShort, long reserve) {}
