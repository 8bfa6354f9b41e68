package io.emk.adapters.queues;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.model.policy.spot.JobQueue;
import io.emk.model.policy.spot.QueueReading;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Base64;
import java.util.HashSet;
import java.util.Set;

/** A RabbitMQ broker, read through its management API. The user needs the tag {@code monitoring}. Thread-safe. */
public final class RabbitMq {
    // As seconds this would be the year 5138, so a publisher wrote milliseconds.
    private static final long MILLISECONDS_FROM = 100_000_000_000L;

    private final Endpoint api;

    /**
     * Names a broker, such as {@code http://rabbitmq:15672}. Nothing is called yet.
     *
     * @throws IllegalArgumentException unless the address is plain HTTP or HTTPS, with no user or query
     */
    public RabbitMq(URI management, String user, String password) {
        byte[] credentials = (user + ":" + password).getBytes(StandardCharsets.UTF_8);
        this.api = new Endpoint(
                "RabbitMQ", management, () -> "Basic " + Base64.getEncoder().encodeToString(credentials));
    }

    /**
     * Returns a queue, whose backlog is its ready and unacknowledged messages. The broker gives the oldest one's age
     * only for a classic queue without priorities whose messages have a timestamp.
     */
    public JobQueue queue(String virtualHost, String name) {
        String path = "/api/queues/" + Endpoint.encode(virtualHost) + "/" + Endpoint.encode(name);
        String subject = "the queue '%s' in '%s'".formatted(name, virtualHost);
        return new JobQueue() {
            @Override
            public QueueReading read() {
                return reading(api.get(path, subject), subject);
            }

            @Override
            public Set<String> busyWorkers() {
                return busyHosts(virtualHost);
            }
        };
    }

    /** Returns the addresses of the consumers that hold an unacknowledged message. */
    private Set<String> busyHosts(String virtualHost) {
        String path = "/api/vhosts/" + Endpoint.encode(virtualHost)
                + "/channels?columns=messages_unacknowledged,connection_details.peer_host";
        Set<String> hosts = new HashSet<>();
        for (JsonNode channel : api.get(path, "the channels of '%s'".formatted(virtualHost))) {
            if (channel.path("messages_unacknowledged").asLong() > 0) {
                // An IPv6 address comes in brackets.
                hosts.add(channel.at("/connection_details/peer_host").asText().replaceAll("[\\[\\]]", ""));
            }
        }
        return hosts;
    }

    private QueueReading reading(JsonNode queue, String subject) {
        JsonNode messages = queue.path("messages");
        if (!messages.isIntegralNumber() || messages.asLong() < 0) {
            throw api.failure("has no count for %s: it is new or down, or statistics are off".formatted(subject));
        }
        QueueReading reading = QueueReading.of(messages.asLong());
        JsonNode published = queue.at("/message_stats/publish");
        if (published.isIntegralNumber()) {
            reading = reading.withEnqueued(published.asLong());
        }
        long stamp = queue.path("head_message_timestamp").asLong(0);
        // With priorities the head is the most urgent message, not the oldest.
        if (stamp <= 0 || queue.path("arguments").has("x-max-priority")) {
            return reading;
        }
        return reading.withOldest(
                stamp < MILLISECONDS_FROM ? Instant.ofEpochSecond(stamp) : Instant.ofEpochMilli(stamp));
    }
}
