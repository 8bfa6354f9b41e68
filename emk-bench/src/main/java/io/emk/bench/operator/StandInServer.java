package io.emk.bench.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.emk.adapters.kubernetes.internal.Json;
import io.emk.bench.operator.Population.Item;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Stands in for an API server on loopback, at a size that a real one cannot hold on a small machine. It serves paged lists
 * and watches, stores what the operator writes, and keeps each quota's status up to date at once. It checks no rights or
 * versions, and ignores selectors. Every pod is taken to request {@link Population#POD}.
 */
final class StandInServer implements AutoCloseable {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final Pattern PATH =
            Pattern.compile("/(?:api|apis/[^/]+)/v\\w+(?:/namespaces/([^/]+)(?=/))?/(\\w+)(?:/([^/]+))?(?:/(\\w+))?");

    private record Stored(Item item, long version) {}

    private record Change(String type, Stored object) {}

    private record Reply(int code, String body) {
        static final Reply NOT_FOUND = new Reply(404, "{\"apiVersion\":\"v1\",\"kind\":\"Status\",\"code\":404}");
    }

    final Path dir = Files.createTempDirectory("emk-study");
    final Path kubeconfig = dir.resolve("kubeconfig");
    final AtomicInteger evictions = new AtomicInteger();

    private final Map<String, NavigableMap<String, Stored>> kinds = new ConcurrentHashMap<>();
    private final Map<String, List<Change>> changes = new ConcurrentHashMap<>();
    private final Map<String, Map<String, String>> hardByNamespace = new HashMap<>();
    private final Set<String> withStatus = new HashSet<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private volatile long version = 1;

    StandInServer(Stream<Item> objects) throws IOException {
        objects.forEach(it -> all(it.plural()).put(it.namespace() + "/" + it.name(), new Stored(it, 1)));
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
        Files.writeString(kubeconfig, """
                {"apiVersion": "v1", "kind": "Config", "current-context": "c", "users": [{"name": "u", "user": {"token": "none"}}],
                 "clusters": [{"name": "c", "cluster": {"server": "http://127.0.0.1:%d"}}],
                 "contexts": [{"name": "c", "context": {"cluster": "c", "user": "u"}}]}
                """.formatted(server.getAddress().getPort()));
    }

    synchronized int quotaCount() {
        return hardByNamespace.size();
    }

    synchronized int statusCount() {
        return withStatus.size();
    }

    Optional<String> get(String plural, String namespace, String name) {
        return Optional.ofNullable(all(plural).get(namespace + "/" + name))
                .map(it -> it.item().stored(it.version()));
    }

    /** Stores a pod if its quota has room for it. */
    synchronized boolean create(Item pod) {
        Resources hard = Resources.parse(hardByNamespace.getOrDefault(pod.namespace(), Map.of()));
        if (!useOf(pod.namespace()).plus(Population.POD).fitsIn(hard)) {
            return false;
        }
        put(pod);
        count(pod.namespace());
        return true;
    }

    private void handle(HttpExchange exchange) throws IOException {
        Map<String, String> query = Stream.of(
                        Objects.toString(exchange.getRequestURI().getQuery(), "")
                                .split("&", -1))
                .map(it -> it.split("=", 2))
                .collect(Collectors.toMap(it -> it[0], it -> it[it.length - 1], (first, second) -> first));
        Matcher path = PATH.matcher(exchange.getRequestURI().getPath());
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        try (exchange) {
            Reply reply;
            // A plain answer to a request for a WebSocket makes the client watch over HTTP.
            if (!path.matches()
                    || "websocket".equalsIgnoreCase(exchange.getRequestHeaders().getFirst("Upgrade"))) {
                reply = new Reply(200, "{\"major\":\"1\",\"minor\":\"34\"}");
            } else if (query.containsKey("watch")) {
                exchange.sendResponseHeaders(200, 0);
                watch(
                        path.group(2),
                        Long.parseLong(query.getOrDefault("resourceVersion", "0")),
                        exchange.getResponseBody());
                return;
            } else {
                reply = answer(exchange.getRequestMethod(), path, query, body);
            }
            byte[] bytes = reply.body().getBytes(UTF_8);
            exchange.sendResponseHeaders(reply.code(), bytes.length);
            exchange.getResponseBody().write(bytes);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private Reply answer(String method, Matcher path, Map<String, String> query, String body) {
        String namespace = Objects.toString(path.group(1), "");
        String plural = path.group(2);
        String name = path.group(3);
        if (method.equals("GET")) {
            return name == null
                    ? new Reply(200, page(plural, namespace, query))
                    : get(plural, namespace, name).map(it -> new Reply(200, it)).orElse(Reply.NOT_FOUND);
        } else if (plural.equals("selfsubjectaccessreviews")) {
            return new Reply(201, body.substring(0, body.lastIndexOf('}')) + ",\"status\":{\"allowed\":true}}");
        } else if (name == null || query.containsKey("dryRun")) {
            return new Reply(201, body);
        } else if ("eviction".equals(path.group(4))) {
            return evict(namespace, name) ? new Reply(201, body) : Reply.NOT_FOUND;
        } else if (path.group(4) == null) {
            apply(namespace, name, JSON.unmarshal(body, Map.class));
        } else if (namespace.isEmpty()) {
            List<?> patch = JSON.unmarshal(body, List.class);
            setStatus(plural, name, JSON.asJson(((Map<?, ?>) patch.get(patch.size() - 1)).get("value")));
        }
        return get(plural, namespace, name).map(it -> new Reply(200, it)).orElse(Reply.NOT_FOUND);
    }

    private String page(String plural, String namespace, Map<String, String> query) {
        long listedAt = version;
        int limit = Integer.parseInt(query.getOrDefault("limit", "" + Integer.MAX_VALUE));
        List<Map.Entry<String, Stored>> page = new ArrayList<>();
        Iterator<Map.Entry<String, Stored>> rest = (namespace.isEmpty() ? all(plural) : in(plural, namespace))
                .tailMap(query.getOrDefault("continue", namespace.isEmpty() ? "" : namespace + "/"), false)
                .entrySet()
                .iterator();
        while (page.size() < limit && rest.hasNext()) {
            page.add(rest.next());
        }
        String next = rest.hasNext() ? page.get(page.size() - 1).getKey() : "";
        return page.stream()
                .map(it -> it.getValue().item().stored(it.getValue().version()))
                .collect(Collectors.joining(
                        ",",
                        "{\"metadata\":{\"resourceVersion\":\"%d\",\"continue\":\"%s\"},\"items\":["
                                .formatted(listedAt, next),
                        "]}"));
    }

    private void watch(String plural, long from, OutputStream out) throws IOException, InterruptedException {
        // The client counts a watch as connected from its first byte.
        out.write(' ');
        List<Change> log = changesOf(plural);
        for (int next = 0; ; ) {
            out.flush();
            List<Change> news;
            synchronized (log) {
                while (log.size() == next) {
                    log.wait();
                }
                news = List.copyOf(log.subList(next, log.size()));
                next = log.size();
            }
            for (Change change : news) {
                if (change.object().version() > from) {
                    String object =
                            change.object().item().stored(change.object().version());
                    out.write(("{\"type\":\"" + change.type() + "\",\"object\":" + object + "}\n").getBytes(UTF_8));
                }
            }
        }
    }

    private synchronized void apply(String namespace, String name, Map<?, ?> sent) {
        Map<?, ?> metadata = (Map<?, ?>) Objects.requireNonNull(sent.get("metadata"));
        Object kind = sent.remove("kind");
        Object apiVersion = sent.remove("apiVersion");
        sent.remove("metadata");
        metadata.keySet().retainAll(Set.of("labels", "annotations", "ownerReferences"));
        String body = members(sent);
        Json tree = new Json(sent);
        Item item = new Item(
                String.valueOf(apiVersion), String.valueOf(kind), namespace, name, members(metadata), () -> body);
        if (tree.get("spec", "hard").isObject()) {
            hardByNamespace.put(namespace, tree.get("spec", "hard").entries());
            putQuota(item);
        } else {
            put(item);
        }
    }

    private synchronized void setStatus(String plural, String name, String status) {
        Item item = Objects.requireNonNull(all(plural).get("/" + name)).item();
        String spec = item.body().get().replaceFirst(",\"status\":.*", "");
        put(new Item(item.apiVersion(), item.kind(), "", name, item.metadata(), () -> spec + ",\"status\":" + status));
        withStatus.add(plural + "/" + name);
    }

    private synchronized boolean evict(String namespace, String name) {
        Stored pod = all("pods").remove(namespace + "/" + name);
        if (pod != null) {
            announce("DELETED", new Stored(pod.item(), version + 1));
            count(namespace);
            evictions.incrementAndGet();
        }
        return pod != null;
    }

    private void count(String namespace) {
        List.copyOf(in("resourcequotas", namespace).values()).forEach(it -> putQuota(it.item()));
    }

    private void putQuota(Item quota) {
        Map<String, String> hard = hardByNamespace.getOrDefault(quota.namespace(), Map.of());
        Map<String, String> used = new HashMap<>();
        useOf(quota.namespace()).toQuantities().forEach((name, amount) -> used.put(Resources.quotaKey(name), amount));
        String body = members(Map.of("spec", Map.of("hard", hard), "status", Map.of("hard", hard, "used", used)));
        put(new Item("v1", quota.kind(), quota.namespace(), quota.name(), quota.metadata(), () -> body));
    }

    private Resources useOf(String namespace) {
        return Population.POD.times(in("pods", namespace).size());
    }

    private void put(Item item) {
        Stored stored = new Stored(item, version + 1);
        announce(
                all(item.plural()).put(item.namespace() + "/" + item.name(), stored) == null ? "ADDED" : "MODIFIED",
                stored);
    }

    private void announce(String type, Stored object) {
        version = object.version();
        List<Change> log = changesOf(object.item().plural());
        synchronized (log) {
            log.add(new Change(type, object));
            log.notifyAll();
        }
    }

    private NavigableMap<String, Stored> all(String plural) {
        return kinds.computeIfAbsent(plural, unused -> new ConcurrentSkipListMap<>());
    }

    private NavigableMap<String, Stored> in(String plural, String namespace) {
        return all(plural).subMap(namespace + "/", true, namespace + "/~", true);
    }

    private List<Change> changesOf(String plural) {
        return changes.computeIfAbsent(plural, unused -> new ArrayList<>());
    }

    private static String members(Map<?, ?> object) {
        String text = JSON.asJson(object);
        return object.isEmpty() ? "" : "," + text.substring(1, text.length() - 1);
    }

    @Override
    public void close() throws IOException {
        server.stop(0);
        threads.shutdownNow();
        StudyCluster.deleteAll(dir);
    }
}
