package io.emk.adapters.queues;

import io.emk.model.policy.spot.JobQueueException;

/** RabbitMQ or Prometheus gave no usable answer. The message holds no password or token. */
public final class BrokerException extends JobQueueException {
    BrokerException(String message) {
        super(message);
    }
}
