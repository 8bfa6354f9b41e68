package io.emk.model.policy.spot;

import java.time.Duration;

/**
 * The JobMonitor's answer.
 *
 * @param readable false if the queue could not be read, so that the other figures are projected from its history
 * @param backlog the jobs that wait or are being worked on
 * @param oldestAge the age of the oldest of them; zero if there is none
 * @param ageEstimated whether that age comes from the backlog's history and not from the broker
 * @param arrivalRate the jobs a second expected in the coming cycle
 * @param atRisk whether the deadline needs work in this cycle, whatever the price
 */
public record JobReport(
        boolean readable, long backlog, Duration oldestAge, boolean ageEstimated, double arrivalRate, boolean atRisk) {}
