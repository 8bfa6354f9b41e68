package io.emk.model.replay.internal.placement;

/**
 * How a scheduler did in one replay.
 *
 * @param containers how many ran, which is all
 * @param meanDelay seconds from arrival to start
 * @param p95Delay the delay that 95% did not exceed, in seconds
 * @param utility the mean share of their maximum that containers got, from 0 to 1
 * @param fragmentation the share of servers that ran anything, averaged from the first arrival to the last end
 * @param reward the mean of utility, consolidation and timeliness over all decisions, from 0 to 1
 */
public record EnclaveOutcome(
        int containers, double meanDelay, double p95Delay, double utility, double fragmentation, double reward) {}
