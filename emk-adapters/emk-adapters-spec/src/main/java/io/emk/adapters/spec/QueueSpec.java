package io.emk.adapters.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import org.jspecify.annotations.Nullable;

/** The field {@code queue} of a SpotScaler, which says where the backlog is read. Exactly one part is not null. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public final class QueueSpec {
    @JsonPropertyDescription("A queue of the operator's RabbitMQ.")
    public @Nullable RabbitMqQueue rabbitmq;

    @JsonPropertyDescription("Queries to the operator's Prometheus, of one series each.")
    public @Nullable PrometheusQueue prometheus;

    /** A RabbitMQ queue. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public static final class RabbitMqQueue {
        @JsonPropertyDescription("The queue's name.")
        @Required
        public String name = "";

        @JsonPropertyDescription("The virtual host. Default: /.")
        public String vhost = "/";
    }

    /** A queue that Prometheus measures. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public static final class PrometheusQueue {
        @JsonPropertyDescription("The jobs that wait or are being worked on.")
        @Required
        public String backlog = "";

        @JsonPropertyDescription("The oldest job's age in seconds.")
        public @Nullable String oldestAge;

        @JsonPropertyDescription("A counter of all the jobs that have arrived.")
        public @Nullable String enqueued;
    }
}
