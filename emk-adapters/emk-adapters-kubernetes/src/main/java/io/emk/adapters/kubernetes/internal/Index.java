package io.emk.adapters.kubernetes.internal;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.Informers;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.ItemStore;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one kind by namespace and name, each stripped to a record as it arrives. Objects outside any namespace
 * are under the empty name. Thread-safe.
 *
 * @param <R> the record
 */
public final class Index<R> {
    /** Is told of each change on the watch's own thread, once the index shows it. It must return quickly. */
    public interface Listener<R> {
        /** Null stands for no record. */
        void changed(String namespace, @Nullable R before, @Nullable R after);
    }

    private final Map<String, Map<String, R>> byNamespace = new ConcurrentHashMap<>();
    private final List<Listener<R>> listeners = new CopyOnWriteArrayList<>();
    private final SharedIndexInformer<?> informer;
    private final Store<?> store;

    private <T extends HasMetadata> Index(Informers informers, Class<T> kind, Function<T, @Nullable R> strip) {
        Store<T> records = new Store<>(informers.client(), kind, strip);
        store = records;
        informer = informers.into(kind, records);
    }

    /**
     * Returns the index of a kind, which all features share. The first call waits until it is full.
     *
     * @param strip gives null for an object of no interest. A kind must always come with the same way of stripping it
     */
    public static <T extends HasMetadata, R> Index<R> of(
            Informers informers, Class<T> kind, Function<T, @Nullable R> strip) {
        return informers.shared(kind, () -> new Index<>(informers, kind, strip));
    }

    /** Lists the objects afresh and strips them again, if any record lacks what is now kept. The watch goes on meanwhile. */
    void renew(Predicate<R> isLacking) {
        if (byNamespace.values().stream().anyMatch(it -> it.values().stream().anyMatch(isLacking))) {
            store.renew(isLacking);
        }
    }

    /** Returns one record. */
    public @Nullable R get(String namespace, String name) {
        return byNamespace.getOrDefault(namespace, Map.of()).get(name);
    }

    /** Returns one record, of which every listener has been told. */
    public synchronized @Nullable R getAnnounced(String namespace, String name) {
        return get(namespace, name);
    }

    /** Returns a live view of a namespace's records, in no order. */
    public Collection<R> in(String namespace) {
        return byNamespace.getOrDefault(namespace, Map.of()).values();
    }

    /** Returns a live view of the namespaces that have records. */
    public Set<String> namespaces() {
        return byNamespace.keySet();
    }

    /** Returns a {@code resourceVersion} up to which every change has been taken in. */
    public long seenUpTo() {
        return Long.parseLong(requireNonNullElse(informer.lastSyncResourceVersion(), "0"));
    }

    /** Adds a listener, and returns what removes it. */
    public Runnable listen(Listener<R> listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    private static String namespaceOf(String key) {
        return key.substring(0, key.indexOf('/'));
    }

    private static String nameOf(String key) {
        return key.substring(key.indexOf('/') + 1);
    }

    private synchronized void set(String namespace, String name, @Nullable R after) {
        Map<String, R> records = byNamespace.computeIfAbsent(namespace, unused -> new ConcurrentHashMap<>());
        R before = after == null ? records.remove(name) : records.put(name, after);
        if (records.isEmpty()) {
            byNamespace.remove(namespace);
        }
        if (!Objects.equals(before, after)) {
            listeners.forEach(it -> it.changed(namespace, before, after));
        }
    }

    /** The informer reads back only the keys, to find out what was deleted while its watch was down. */
    private final class Store<T extends HasMetadata> implements ItemStore<T> {
        private final KubernetesClient client;
        private final Class<T> kind;
        private final Function<T, @Nullable R> strip;

        Store(KubernetesClient client, Class<T> kind, Function<T, @Nullable R> strip) {
            this.client = client;
            this.kind = kind;
            this.strip = strip;
        }

        void renew(Predicate<R> isLacking) {
            Requests.forEachListed(client.resources(kind).inAnyNamespace(), (T object) -> {
                String key = getKey(object);
                synchronized (Index.this) {
                    // A record that the watch has replaced or removed meanwhile may be newer than the list.
                    R known = Index.this.get(namespaceOf(key), nameOf(key));
                    if (known != null && isLacking.test(known)) {
                        put(key, object);
                    }
                }
            });
        }

        @Override
        public String getKey(T object) {
            return requireNonNullElse(object.getMetadata().getNamespace(), "") + "/"
                    + object.getMetadata().getName();
        }

        @Override
        public @Nullable T put(String key, T object) {
            // The record has this very name, so the index needs no copy of it.
            set(namespaceOf(key), object.getMetadata().getName(), strip.apply(object));
            return null;
        }

        @Override
        public @Nullable T remove(String key) {
            set(namespaceOf(key), nameOf(key), null);
            return null;
        }

        @Override
        public T get(String key) {
            try {
                return Requests.named(kind.getConstructor().newInstance(), namespaceOf(key), nameOf(key));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public Stream<String> keySet() {
            return byNamespace.entrySet().stream()
                    .flatMap(it -> it.getValue().keySet().stream().map(name -> it.getKey() + "/" + name));
        }

        @Override
        public Stream<T> values() {
            return keySet().map(this::get);
        }

        @Override
        public int size() {
            return byNamespace.values().stream().mapToInt(Map::size).sum();
        }

        @Override
        public boolean isFullState() {
            return false;
        }
    }
}
