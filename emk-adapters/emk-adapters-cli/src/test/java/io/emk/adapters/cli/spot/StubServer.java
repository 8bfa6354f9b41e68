package io.emk.adapters.cli.spot;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.emk.adapters.prices.FeedSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A loopback HTTP server that gives its replies in order, and then the last one again and again. */
final class StubServer implements AfterEachCallback {
    /** The text is the decoded address, the headers and the body. */
    record Request(String text, long nanoTime) {}

    private record Reply(int status, String body, List<String> headers) {}

    private static final int STALL = -1;

    final List<Request> requests = new CopyOnWriteArrayList<>();

    private final List<Reply> replies = new CopyOnWriteArrayList<>();
    private final HttpServer server;

    StubServer() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::answer);
        server.start();
    }

    static Path shared(String path) {
        return Path.of(Objects.requireNonNull(System.getenv("EMK_SHARED"), "Set EMK_SHARED."), path);
    }

    URI address() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    /** Settings that call this server and retry quickly, at a fixed time. */
    FeedSettings.Builder settings(String region, String now) {
        return FeedSettings.inRegion(region)
                .endpoint(address())
                .retries(3, Duration.ofMillis(1))
                .clock(Clock.fixed(Instant.parse(now), ZoneOffset.UTC));
    }

    StubServer ok(String body) {
        return reply(200, body);
    }

    StubServer reply(int status, String body, String... namesAndValues) {
        replies.add(new Reply(status, body, List.of(namesAndValues)));
        return this;
    }

    /** Sends the headers, and never the body. */
    StubServer stall() {
        return reply(STALL, "");
    }

    private void answer(HttpExchange exchange) throws IOException {
        Reply reply = replies.get(Math.min(requests.size(), replies.size() - 1));
        String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
        String address = URLDecoder.decode(exchange.getRequestURI().toString(), StandardCharsets.UTF_8);
        requests.add(
                new Request(address + "\n" + exchange.getRequestHeaders().entrySet() + "\n" + body, System.nanoTime()));
        if (reply.status() == STALL) {
            exchange.sendResponseHeaders(200, 100);
            return;
        }
        for (int i = 0; i < reply.headers().size(); i += 2) {
            exchange.getResponseHeaders()
                    .add(reply.headers().get(i), reply.headers().get(i + 1));
        }
        exchange.getResponseHeaders().add("Connection", "close");
        exchange.sendResponseHeaders(reply.status(), 0);
        try (OutputStream out = exchange.getResponseBody()) {
            out.write(reply.body().getBytes(StandardCharsets.UTF_8));
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        server.stop(0);
    }
}
