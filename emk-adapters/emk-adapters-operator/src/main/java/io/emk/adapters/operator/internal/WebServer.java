package io.emk.adapters.operator.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.emk.adapters.kubernetes.internal.Daemons;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A small HTTP or HTTPS server on the JDK's own, for probes, metrics, the webhook and the extender. Thread-safe.
 *
 * <p>It listens from the moment it is made, and routes can be added at any time. Paths match exactly. Other paths get
 * 404, other methods 405, and a body over the route's limit 413. A handler's {@link IllegalArgumentException} gives 400
 * with its message; any other exception is logged and gives 500. Paths are never logged, so one may hold a secret.
 *
 * <p>The JDK's server takes its time-outs from system properties, which are the host's to set. {@code emk operator}
 * sets {@code sun.net.httpserver.maxReqTime} and {@code sun.net.httpserver.nodelay}.
 */
public final class WebServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
    private static final int THREADS = 32;

    /**
     * An answer.
     *
     * @param status the HTTP status
     * @param contentType the media type of the body
     * @param body the text, sent as UTF-8
     */
    public record Reply(int status, String contentType, String body) {
        /** Returns 200 with a JSON body. */
        public static Reply json(String body) {
            return new Reply(200, "application/json", body);
        }

        /** Returns plain text. */
        public static Reply text(int status, String body) {
            return new Reply(status, "text/plain; charset=utf-8", body);
        }
    }

    private record Route(String method, String path, int maxBodyBytes, Function<byte[], Reply> handler) {}

    private final HttpServer server;
    private final ExecutorService threads;
    private final List<Route> routes = new CopyOnWriteArrayList<>();

    private WebServer(HttpServer server, InetSocketAddress address) throws IOException {
        this.server = server;
        try {
            server.bind(address, 0);
        } catch (BindException e) {
            server.stop(0);
            throw new IOException(
                    "Cannot listen on %s:%d: %s. Choose another address or port."
                            .formatted(address.getHostString(), address.getPort(), e.getMessage()),
                    e);
        }
        this.threads = Executors.newFixedThreadPool(THREADS, task -> Daemons.named("emk-http", task));
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
    }

    /** Listens for HTTP. Port 0 takes any free port. */
    public static WebServer http(InetSocketAddress address) throws IOException {
        return new WebServer(HttpServer.create(), address);
    }

    /** Listens for HTTPS, and if asked to, only for clients with a certificate that {@code tls} trusts. */
    public static WebServer https(InetSocketAddress address, SSLContext tls, boolean needClientCertificate)
            throws IOException {
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(tls) {
            @Override
            public void configure(HttpsParameters connection) {
                SSLParameters parameters = tls.getDefaultSSLParameters();
                parameters.setNeedClientAuth(needClientCertificate);
                connection.setSSLParameters(parameters);
            }
        });
        return new WebServer(server, address);
    }

    /** Answers GET on a path. */
    public WebServer get(String path, Supplier<Reply> handler) {
        routes.add(new Route("GET", path, 0, body -> handler.get()));
        return this;
    }

    /** Answers POST on a path. The handler gets the whole body, and may be called from several threads at once. */
    public WebServer post(String path, int maxBodyBytes, Function<byte[], Reply> handler) {
        routes.add(new Route("POST", path, maxBodyBytes, handler));
        return this;
    }

    /** Returns the port in use. */
    public int port() {
        return server.getAddress().getPort();
    }

    /** Stops listening and drops the requests in flight. */
    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply = answer(exchange);
            byte[] body = reply.body().getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", reply.contentType());
            exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private Reply answer(HttpExchange exchange) throws IOException {
        byte[] path = String.valueOf(exchange.getRequestURI().getPath()).getBytes(UTF_8);
        Reply refusal = Reply.text(404, "Nothing is served here.\n");
        for (Route route : routes) {
            // In constant time, since the webhook's path is its password.
            if (MessageDigest.isEqual(path, route.path().getBytes(UTF_8))) {
                if (route.method().equals(exchange.getRequestMethod())) {
                    return call(route, exchange);
                }
                refusal = Reply.text(405, "Use " + route.method() + ".\n");
            }
        }
        return refusal;
    }

    private static Reply call(Route route, HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(route.maxBodyBytes());
        if (exchange.getRequestBody().read() >= 0) {
            return Reply.text(413, "The body is over the limit of %d bytes.\n".formatted(route.maxBodyBytes()));
        }
        try {
            return route.handler().apply(body);
        } catch (IllegalArgumentException e) {
            return Reply.text(400, e.getMessage() + "\n");
        } catch (RuntimeException e) {
            LOG.error("A request failed", e);
            return Reply.text(500, "The request failed. The operator's log says why.\n");
        }
    }
}
