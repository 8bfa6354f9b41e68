package io.emk.adapters.prices;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.emk.model.types.offering.PriceFeedException;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Gets JSON from one price service, patiently. It follows no redirect, and its messages quote no address or key. */
final class JsonService {
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(2);
    private static final List<String> PAUSE_HEADERS = List.of("Retry-After", "x-ms-ratelimit-retailprices-retry-after");
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private final String name;
    private final FeedSettings settings;
    private final Map<String, String> secretHeaders;
    private final HttpClient client = HttpClient.newHttpClient();

    JsonService(String name, FeedSettings settings, Map<String, String> secretHeaders) {
        this.name = name;
        this.settings = settings;
        this.secretHeaders = secretHeaders;
    }

    static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    JsonNode get(URI address) {
        try {
            for (int attempt = 1; ; attempt++) {
                Duration pause = backOff(attempt);
                String problem;
                try {
                    HttpResponse<byte[]> reply = send(address);
                    if (reply.statusCode() == 200) {
                        return JSON.readTree(reply.body());
                    }
                    problem = "answered " + reply.statusCode() + explanation(reply.body());
                    if (reply.statusCode() != 408 && reply.statusCode() != 429 && reply.statusCode() < 500) {
                        throw failure(problem);
                    }
                    pause = askedPause(reply.headers()).orElse(pause);
                } catch (IOException e) {
                    problem = "sent a reply that is not JSON";
                } catch (TimeoutException e) {
                    problem = "did not answer within " + settings.timeout().toMillis() + " ms";
                } catch (ExecutionException e) {
                    problem = "could not be reached (%s)"
                            .formatted(Objects.requireNonNullElse(e.getCause(), e)
                                    .getClass()
                                    .getSimpleName());
                }
                if (attempt == settings.attempts() || pause.compareTo(LONGEST_PAUSE) > 0) {
                    throw failure(problem + " at attempt " + attempt);
                }
                Thread.sleep(pause.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("was still being read when the thread was interrupted");
        }
    }

    PriceFeedException failure(String problem) {
        return new PriceFeedException(redacted(name + " " + problem.replaceFirst("\\.$", "") + "."));
    }

    // A request's own time-out ends with the headers, so it would not catch a body that stalls.
    private HttpResponse<byte[]> send(URI address) throws InterruptedException, ExecutionException, TimeoutException {
        HttpRequest.Builder request = HttpRequest.newBuilder(address);
        secretHeaders.forEach(request::header);
        CompletableFuture<HttpResponse<byte[]>> reply = client.sendAsync(request.build(), BodyHandlers.ofByteArray());
        try {
            return reply.get(settings.timeout().toMillis(), TimeUnit.MILLISECONDS);
        } finally {
            reply.cancel(true);
        }
    }

    private Duration backOff(int attempt) {
        double jitter = ThreadLocalRandom.current().nextDouble(0.75, 1.25);
        double millis = Math.scalb((double) settings.firstPause().toMillis(), attempt - 1) * jitter;
        return Duration.ofMillis(Math.min((long) millis, LONGEST_PAUSE.toMillis()));
    }

    private Optional<Duration> askedPause(HttpHeaders headers) {
        return PAUSE_HEADERS.stream()
                .flatMap(header -> headers.firstValue(header).stream())
                .flatMap(value -> pause(value.strip()).stream())
                .max(Comparator.naturalOrder());
    }

    private Optional<Duration> pause(String secondsOrDate) {
        if (secondsOrDate.matches("\\d{1,9}")) {
            return Optional.of(Duration.ofSeconds(Long.parseLong(secondsOrDate)));
        }
        try {
            Instant until = DateTimeFormatter.RFC_1123_DATE_TIME.parse(secondsOrDate, Instant::from);
            return Optional.of(Duration.between(settings.clock().instant(), until))
                    .filter(left -> !left.isNegative());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    private String explanation(byte[] body) {
        try {
            JsonNode reply = JSON.readTree(body);
            String message = redacted(
                    reply.at("/error/message").asText(reply.at("/Error/Message").asText("")));
            return message.isEmpty() ? "" : ": " + message.substring(0, Math.min(300, message.length()));
        } catch (IOException e) {
            return "";
        }
    }

    private String redacted(String text) {
        String safe = text;
        for (String secret : secretHeaders.values()) {
            safe = safe.replace(secret, "[key]");
        }
        return safe;
    }
}
