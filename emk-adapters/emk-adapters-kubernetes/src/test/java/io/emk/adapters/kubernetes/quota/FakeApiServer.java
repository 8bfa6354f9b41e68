package io.emk.adapters.kubernetes.quota;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.ResourceQuotaStatus;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * As much of an API server as quotas need, in memory: lists, watches, and writes that check versions. A test can hold the
 * watches back and fail writes, which a real server does only by chance. It has no CRDs.
 */
final class FakeApiServer implements AutoCloseable {
    /** Fails a write with 504, and keeps it so that it can land later. */
    static final int LOST = 504;

    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final Pattern PATH = Pattern.compile(
            "/(?:api|apis/[^/]+)/v1(?:/namespaces/([^/]+)(?=/))?/(\\w+)(?:/([^/]+))?(/status|/eviction)?");

    private record Change(String plural, long version, String event) {}

    private record Reply(int code, Object body) {}

    final Queue<Integer> faults = new ConcurrentLinkedQueue<>();
    final List<String> writes = new CopyOnWriteArrayList<>();
    final KubernetesClient client;

    /** The status with which each eviction of a pod is refused, by its name. */
    final Map<String, Integer> protectedPods = new ConcurrentHashMap<>();

    /** The pods whose eviction was asked for, dry runs included. */
    final List<String> evictionsAsked = new CopyOnWriteArrayList<>();

    volatile boolean grantsEviction = true;
    volatile boolean storesConfigMaps = true;

    /** Runs just before a pod is evicted. */
    volatile Runnable beforeEviction = () -> {};

    private final Map<String, HasMetadata> objects = new TreeMap<>();
    private final List<Change> changes = new ArrayList<>();
    private final Queue<Supplier<Reply>> lost = new ArrayDeque<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private long version = 1;
    private long watchedUpTo = Long.MAX_VALUE;

    FakeApiServer() throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
        client = new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder(Config.empty())
                        .withMasterUrl("http://127.0.0.1:" + server.getAddress().getPort())
                        .withHttp2Disable(true)
                        .withOnlyHttpWatches(true)
                        .build())
                .build();
    }

    synchronized <T extends HasMetadata> T put(T object) {
        HasMetadata before = objects.put(keyOf(object), object);
        object.getMetadata()
                .setUid(
                        before == null
                                ? "uid-" + object.getMetadata().getName()
                                : before.getMetadata().getUid());
        announce(before == null ? "ADDED" : "MODIFIED", object);
        return object;
    }

    synchronized void remove(HasMetadata object) {
        announce("DELETED", objects.remove(keyOf(object)));
    }

    synchronized <T extends HasMetadata> List<T> all(Class<T> kind) {
        return objects.values().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .map(JSON::clone)
                .toList();
    }

    /** Returns the version of the last change to a kind. */
    synchronized long versionOf(String plural) {
        return changes.stream()
                .filter(it -> it.plural().equals(plural))
                .mapToLong(Change::version)
                .max()
                .orElse(0);
    }

    synchronized void holdWatches(boolean held) {
        watchedUpTo = held ? version : Long.MAX_VALUE;
        notifyAll();
    }

    /** Lets the oldest lost write land after all, and returns its status. */
    synchronized int deliverLate() {
        return lost.remove().get().code();
    }

    private void announce(String type, HasMetadata object) {
        object.getMetadata().setResourceVersion(Long.toString(++version));
        changes.add(new Change(object.getPlural(), version, JSON.asJson(Map.of("type", type, "object", object))));
        notifyAll();
    }

    private void handle(HttpExchange exchange) throws IOException {
        Matcher path = PATH.matcher(exchange.getRequestURI().getPath());
        String query = String.valueOf(exchange.getRequestURI().getQuery());
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        try (exchange) {
            if (path.matches() && query.contains("watch=true")) {
                exchange.sendResponseHeaders(200, 0);
                // The client counts a watch as connected from its first byte.
                exchange.getResponseBody().write(' ');
                exchange.getResponseBody().flush();
                watch(
                        path.group(2),
                        Long.parseLong(query.replaceAll(".*resourceVersion=(\\d+).*", "$1")),
                        exchange.getResponseBody());
            }
            Reply reply = path.matches() ? answer(exchange.getRequestMethod(), path, query, body) : failure(404);
            byte[] bytes = JSON.asJson(reply.body()).getBytes(UTF_8);
            exchange.sendResponseHeaders(reply.code(), bytes.length);
            exchange.getResponseBody().write(bytes);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void watch(String plural, long from, OutputStream out)
            throws IOException, InterruptedException {
        for (int next = 0; ; wait()) {
            for (; next < changes.size() && changes.get(next).version() <= watchedUpTo; next++) {
                if (changes.get(next).plural().equals(plural)
                        && changes.get(next).version() > from) {
                    out.write((changes.get(next).event() + "\n").getBytes(UTF_8));
                    out.flush();
                }
            }
        }
    }

    private synchronized Reply answer(String method, Matcher path, String query, String body) {
        String key = path.group(2) + "/" + path.group(1) + "/" + path.group(3);
        if (method.equals("GET") && path.group(3) == null) {
            List<HasMetadata> items = objects.values().stream()
                    .filter(it -> it.getPlural().equals(path.group(2)))
                    .filter(it -> path.group(1) == null
                            || path.group(1).equals(it.getMetadata().getNamespace()))
                    .toList();
            return new Reply(
                    200, Map.of("metadata", Map.of("resourceVersion", Long.toString(version)), "items", items));
        } else if (method.equals("GET")) {
            return objects.containsKey(key) ? new Reply(200, objects.get(key)) : failure(404);
        }
        if (path.group(2).equals("selfsubjectaccessreviews")) {
            return new Reply(201, Map.of("status", Map.of("allowed", grantsEviction)));
        } else if ("/eviction".equals(path.group(4))) {
            return evict(objects.get(key), query.contains("dryRun"));
        } else if (path.group(2).equals("configmaps") && !storesConfigMaps) {
            return failure(403);
        }
        Supplier<Reply> write = () -> write(method, key, path.group(4) != null, query.contains("dryRun"), body);
        if (!path.group(2).equals("resourcequotas")) {
            return write.get();
        }
        writes.add(method + " " + path.group(1) + Objects.toString(path.group(4), ""));
        Integer fault = faults.poll();
        if (fault != null && fault == LOST) {
            lost.add(write);
        }
        return fault == null ? write.get() : failure(fault);
    }

    /** The pod goes at once. */
    private Reply evict(HasMetadata pod, boolean dryRun) {
        if (pod == null) {
            return failure(404);
        }
        evictionsAsked.add(pod.getMetadata().getName());
        Integer refusal = protectedPods.get(pod.getMetadata().getName());
        if (refusal != null && refusal == 429) {
            Map<String, String> cause =
                    Map.of("reason", "DisruptionBudget", "message", "The disruption budget web needs 9 healthy pods");
            return new Reply(
                    429,
                    Map.of(
                            "apiVersion",
                            "v1",
                            "kind",
                            "Status",
                            "code",
                            429,
                            "message",
                            "planted",
                            "details",
                            Map.of("causes", List.of(cause))));
        } else if (refusal != null) {
            return failure(refusal);
        } else if (!dryRun) {
            beforeEviction.run();
            remove(pod);
        }
        return new Reply(201, Map.of());
    }

    private Reply write(String method, String key, boolean ofStatus, boolean dryRun, String body) {
        HasMetadata stored = objects.containsKey(key) ? JSON.clone(objects.get(key)) : null;
        if (method.equals("DELETE") || ofStatus) {
            if (stored instanceof ResourceQuota quota && ofStatus) {
                quota.getStatus().setHard(quota.getSpec().getHard());
                put(quota);
            } else if (stored != null && !ofStatus) {
                remove(stored);
            }
            return stored == null ? failure(404) : new Reply(200, stored);
        }
        HasMetadata sent = JSON.unmarshal(body);
        String named = sent.getMetadata().getResourceVersion();
        if (stored != null
                && named != null
                && !named.equals(stored.getMetadata().getResourceVersion())) {
            return failure(409);
        }
        if (sent instanceof ResourceQuota quota) {
            quota.setStatus(stored == null ? new ResourceQuotaStatus() : ((ResourceQuota) stored).getStatus());
        } else if (method.equals("POST")) {
            sent.getMetadata().setName("generated-" + version);
        }
        return new Reply(200, dryRun ? sent : put(sent));
    }

    private static Reply failure(int code) {
        return new Reply(code, Map.of("apiVersion", "v1", "kind", "Status", "message", "planted", "code", code));
    }

    private static String keyOf(HasMetadata object) {
        return object.getPlural() + "/" + object.getMetadata().getNamespace() + "/"
                + object.getMetadata().getName();
    }

    @Override
    public void close() {
        client.close();
        server.stop(0);
        threads.shutdownNow();
    }
}
