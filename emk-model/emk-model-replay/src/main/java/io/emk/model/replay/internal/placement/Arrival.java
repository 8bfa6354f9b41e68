package io.emk.model.replay.internal.placement;

import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Request;
import java.time.Duration;

/**
 * A container that joins the queue.
 *
 * @param at the time from the start of the replay
 */
public record Arrival(Duration at, Request request) {}
