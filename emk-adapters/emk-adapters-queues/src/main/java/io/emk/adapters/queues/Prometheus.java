package io.emk.adapters.queues;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.model.policy.spot.JobQueue;
import io.emk.model.policy.spot.JobQueueException;
import io.emk.model.policy.spot.QueueReading;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A server that answers Prometheus's instant queries. Thread-safe. */
public final class Prometheus {
    private static final double LARGEST = 1e15;

    private final Endpoint api;

    /** One series of a result. The value may be NaN or infinite. */
    public record Sample(Map<String, String> labels, double value) {
        /** Copies the labels. */
        public Sample {
            labels = Map.copyOf(labels);
        }
    }

    /**
     * Names a server, such as {@code http://prometheus:9090}. Nothing is called yet.
     *
     * @throws IllegalArgumentException unless the address is plain HTTP or HTTPS, with no user or query
     */
    public Prometheus(URI base) {
        this.api = new Endpoint("Prometheus", base, null);
    }

    /**
     * As {@link #Prometheus(URI)}, for a server that asks for a bearer token. The token is fetched now, so that a wrong
     * one fails early, and again for each query, so that it may rotate.
     */
    public Prometheus(URI base, Supplier<String> bearerToken) {
        String unused = bearer(bearerToken.get());
        this.api = new Endpoint("Prometheus", base, () -> bearer(bearerToken.get()));
    }

    private static String bearer(String token) {
        if (!token.matches("\\p{Graph}+")) {
            throw new IllegalArgumentException(
                    "The token for Prometheus is empty or has spaces. Give the token alone.");
        }
        return "Bearer " + token;
    }

    /**
     * Returns the series of an instant query, or one with no labels for a scalar.
     *
     * @throws JobQueueException if the server cannot be reached within ten seconds, refuses the query, or warns that
     *     its answer may lack data
     */
    public List<Sample> query(String promql) {
        JsonNode answer = api.get("/api/v1/query?query=" + Endpoint.encode(promql), subject(promql));
        requireWhole(answer, promql);
        JsonNode data = answer.path("data");
        JsonNode result = data.path("result");
        return switch (data.path("resultType").asText()) {
            case "scalar" -> List.of(new Sample(Map.of(), number(result, promql)));
            case "vector" ->
                result.valueStream()
                        .map(series -> new Sample(labels(series), number(series.path("value"), promql)))
                        .toList();
            default -> throw api.failure("gave neither a number nor an instant vector for " + subject(promql));
        };
    }

    /**
     * Returns a queue that is read through queries of one series each. No series for the backlog is a failure, not an
     * empty queue.
     *
     * @param backlog the jobs that wait or are being worked on
     * @param oldestAge the oldest job's age in seconds, or null
     * @param enqueued a counter of all the jobs that have arrived, or null
     */
    public JobQueue queue(String backlog, @Nullable String oldestAge, @Nullable String enqueued, Clock clock) {
        return () -> {
            Instant asked = clock.instant();
            double jobs = single(backlog).orElseThrow(() -> api.failure("has no value for " + subject(backlog)));
            QueueReading reading = QueueReading.of((long) Math.ceil(jobs));
            OptionalDouble age = single(oldestAge);
            if (age.isPresent()) {
                reading = reading.withOldest(asked.minusMillis((long) (1000 * age.getAsDouble())));
            }
            OptionalDouble total = single(enqueued);
            return total.isPresent() ? reading.withEnqueued((long) total.getAsDouble()) : reading;
        };
    }

    /** A sum that lacks a shard looks like a shorter queue. VictoriaMetrics says so in a field of its own. */
    private void requireWhole(JsonNode answer, String promql) {
        if (answer.path("isPartial").asBoolean()) {
            throw api.failure("gave a partial answer for " + subject(promql));
        }
        for (JsonNode warning : answer.path("warnings")) {
            // Prometheus 2 lists advice on a query's style among its warnings.
            if (!warning.asText().startsWith("PromQL info:")) {
                throw api.failure("warns that its answer for %s may be partial: %.200s"
                        .formatted(subject(promql), warning.asText()));
            }
        }
    }

    private OptionalDouble single(@Nullable String promql) {
        if (promql == null) {
            return OptionalDouble.empty();
        }
        List<Sample> samples = query(promql);
        if (samples.size() > 1) {
            throw api.failure(
                    "gave %d series for %s. Wrap it in sum() or max()".formatted(samples.size(), subject(promql)));
        }
        double value = samples.isEmpty() ? Double.NaN : samples.get(0).value();
        if (value < 0 || value > LARGEST) {
            throw api.failure("gave %s for %s, which is no count or age".formatted(value, subject(promql)));
        }
        return Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    private static Map<String, String> labels(JsonNode series) {
        return series.path("metric")
                .propertyStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, label -> label.getValue().asText()));
    }

    // A point is [time, "value"], and Prometheus writes infinity as Inf.
    private double number(JsonNode point, String promql) {
        try {
            return Double.parseDouble(point.path(1).asText().replace("Inf", "Infinity"));
        } catch (NumberFormatException e) {
            throw api.failure("gave a value that is no number for " + subject(promql));
        }
    }

    private static String subject(String promql) {
        return "the query '%.200s'".formatted(promql);
    }
}
