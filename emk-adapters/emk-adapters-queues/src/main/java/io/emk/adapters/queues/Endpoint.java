package io.emk.adapters.queues;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.emk.model.policy.spot.JobQueueException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One server's JSON API. It makes one attempt, since the next cycle asks again, and follows no redirect. */
final class Endpoint {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final ObjectMapper JSON = new ObjectMapper();

    private final String name;
    private final String base;
    private final @Nullable Supplier<String> authorization;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    Endpoint(String name, URI base, @Nullable Supplier<String> authorization) {
        boolean web = "http".equals(base.getScheme()) || "https".equals(base.getScheme());
        if (!web || base.getHost() == null || base.getRawUserInfo() != null || base.getRawQuery() != null) {
            // The address is not quoted, since a wrong one may hold a password.
            throw new IllegalArgumentException(
                    "The address of %s must be like http://host:port, with no user, password or query."
                            .formatted(name));
        }
        this.name = name;
        this.base = base.toString().replaceFirst("/$", "");
        this.authorization = authorization;
    }

    /** Encodes a path segment or a query value. Dots too, or a queue called ".." would name another path. */
    static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace(".", "%2E");
    }

    /** Takes what is being asked for, to name in messages. */
    JsonNode get(String path, String subject) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path));
        if (authorization != null) {
            try {
                request.header("Authorization", authorization.get());
            } catch (RuntimeException e) {
                // The message is not passed on, since it may quote the secret.
                throw failure("was not asked for %s, as the credentials cannot be read now".formatted(subject));
            }
        }
        var pending = client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
        try {
            return parse(pending.get(TIMEOUT.toSeconds(), TimeUnit.SECONDS), subject);
        } catch (ExecutionException e) {
            String cause =
                    Objects.requireNonNullElse(e.getCause(), e).getClass().getSimpleName();
            throw failure("cannot be reached at %s (%s)".formatted(base, cause));
        } catch (TimeoutException e) {
            pending.cancel(true);
            throw failure("did not answer within %d s".formatted(TIMEOUT.toSeconds()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("had not answered when the thread was interrupted");
        }
    }

    JobQueueException failure(String problem) {
        return new JobQueueException(name + " " + problem + ".");
    }

    private JsonNode parse(HttpResponse<String> reply, String subject) {
        int status = reply.statusCode();
        if (status == 401 || status == 403) {
            throw failure("refused the credentials (%d) for %s".formatted(status, subject));
        }
        try {
            JsonNode body = JSON.readTree(reply.body());
            if (status != 200) {
                throw failure("answered %d for %s: %.300s"
                        .formatted(status, subject, body.path("error").asText("no reason")));
            }
            return body;
        } catch (JsonProcessingException e) {
            throw failure("answered %d for %s, and not in JSON".formatted(status, subject));
        }
    }
}
