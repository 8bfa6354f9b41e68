package io.emk.adapters.cli.quota;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Passes requests on to the real API server, except for the writes that it is told to fail. */
final class FaultyProxy implements AutoCloseable {
    /** Never answers. The request is kept, and can be let through later. */
    static final int TIME_OUT = 0;

    final Queue<Integer> faults = new ConcurrentLinkedQueue<>();
    final List<String> requests = new CopyOnWriteArrayList<>();
    final KubernetesClient client;

    private final Queue<HttpRequest> kept = new ConcurrentLinkedQueue<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final KubernetesClient upstream;
    private final HttpServer server;

    FaultyProxy(KubernetesClient upstream) throws IOException {
        this.upstream = upstream;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
        client = new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder(Config.empty())
                        .withMasterUrl("http://127.0.0.1:" + server.getAddress().getPort())
                        .withHttp2Disable(true)
                        .withRequestTimeout(3000)
                        .build())
                .build();
    }

    /** Delivers the oldest unanswered write after all, and returns the API server's status. */
    int deliverLate() {
        return send(kept.remove()).code();
    }

    private void handle(HttpExchange exchange) throws IOException {
        String method = exchange.getRequestMethod();
        requests.add(method);
        HttpRequest.Builder request = upstream.getHttpClient()
                .newHttpRequestBuilder()
                .uri(upstream.getMasterUrl()
                        + exchange.getRequestURI().toString().substring(1));
        if (!method.equals("GET")) {
            request.method(
                    method,
                    exchange.getRequestHeaders().getFirst("Content-Type"),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        }
        Integer fault = method.equals("PATCH") ? faults.poll() : null;
        if (fault == null) {
            HttpResponse<String> response = send(request.build());
            answer(exchange, response.code(), response.body());
        } else if (fault == TIME_OUT) {
            kept.add(request.build());
        } else {
            answer(
                    exchange,
                    fault,
                    "{\"kind\":\"Status\",\"apiVersion\":\"v1\",\"message\":\"planted\",\"code\":%d}".formatted(fault));
        }
    }

    private HttpResponse<String> send(HttpRequest request) {
        return upstream.getHttpClient().sendAsync(request, String.class).join();
    }

    private static void answer(HttpExchange exchange, int status, String body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    @Override
    public void close() {
        client.close();
        server.stop(0);
        threads.shutdownNow();
    }
}
