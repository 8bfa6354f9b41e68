/** Reads a backlog from {@link io.emk.adapters.queues.RabbitMq} or {@link io.emk.adapters.queues.Prometheus}. */
@NullMarked
package io.emk.adapters.queues;

import org.jspecify.annotations.NullMarked;
