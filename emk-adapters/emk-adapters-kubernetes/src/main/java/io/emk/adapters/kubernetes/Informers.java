package io.emk.adapters.kubernetes;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Informable;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.BasicItemStore;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import io.fabric8.kubernetes.client.informers.cache.ItemStore;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One cluster-wide informer for each kind, shared by all decisions, so that a kind is watched and held once.
 * Thread-safe.
 *
 * <p>An informer starts when it is first asked for, and reconnects for as long as this object is open. Cached objects
 * have no {@code managedFields}. They are shared: copy one before changing it.
 */
public final class Informers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Informers.class);

    // Pages bound the memory that a first listing takes.
    private static final long PAGE = 500;

    private record Key(Object kind, @Nullable String name) {}

    private final KubernetesClient client;
    private final Map<Key, SharedIndexInformer<?>> started;
    private final Map<Object, Object> shared;
    private final boolean borrowed;
    private final @Nullable List<HasMetadata> saved;

    /** Watches through a client that stays the caller's to close. Nothing is watched yet. */
    public Informers(KubernetesClient client) {
        this(client, null, null);
    }

    private Informers(KubernetesClient client, @Nullable List<HasMetadata> saved, @Nullable Informers lender) {
        this.client = client;
        this.saved = saved;
        started = lender == null ? new ConcurrentHashMap<>() : lender.started;
        shared = lender == null ? new ConcurrentHashMap<>() : lender.shared;
        borrowed = lender != null;
    }

    /** Returns the client through which they watch. */
    public KubernetesClient client() {
        return client;
    }

    /** Returns a view of the same informers, whose {@link #close} leaves them running. */
    public Informers borrow() {
        return new Informers(client, saved, this);
    }

    /**
     * Returns informers that hold these objects and watch nothing, so that a saved cluster is read as a live one is. Each
     * object needs a {@code uid} and a {@code resourceVersion}.
     */
    public static Informers ofSaved(Collection<? extends HasMetadata> objects) {
        // fabric8 makes informers only through a client. This one sends no request, since none of them is started.
        KubernetesClient unconnected =
                new KubernetesClientBuilder().withConfig(Config.empty()).build();
        return new Informers(unconnected, List.copyOf(objects), null);
    }

    /**
     * Returns the informer of a kind. The first call for a kind waits until its cache is full.
     *
     * @throws KubernetesClientException if the kind is not installed or may not be listed and watched
     */
    public <T extends HasMetadata> SharedIndexInformer<T> of(Class<T> kind) {
        return informer(new Key(kind, null), () -> client.resources(kind).inAnyNamespace());
    }

    /** Does as {@link #of(Class)} for a kind that has no Java class. */
    public SharedIndexInformer<GenericKubernetesResource> of(ResourceDefinitionContext kind) {
        Key key = new Key(Arrays.asList(kind.getGroup(), kind.getVersion(), kind.getPlural()), null);
        return informer(key, () -> client.genericKubernetesResources(kind).inAnyNamespace());
    }

    /**
     * Returns an informer of only the objects with one name, in all namespaces. It needs rights on that name alone, and
     * starts as {@link #of(Class)} does.
     */
    public <T extends HasMetadata> SharedIndexInformer<T> named(Class<T> kind, String name) {
        return informer(
                new Key(kind, name),
                () -> client.resources(kind).inAnyNamespace().withField("metadata.name", name));
    }

    /** Starts an informer that fills a store of the caller's, which may keep less than whole objects. It waits as {@link #of(Class)} does. */
    public <T extends HasMetadata> SharedIndexInformer<T> into(Class<T> kind, ItemStore<T> store) {
        return start(
                new Key(store, null),
                client.resources(kind)
                        .inAnyNamespace()
                        .withLimit(PAGE)
                        .runnableInformer(0)
                        .removeNamespaceIndex(),
                store);
    }

    /** Returns the one value, such as an index, that all who share these informers keep under a key. The first call makes it. */
    @SuppressWarnings("unchecked") // A key always goes with the same class.
    public <V> V shared(Object key, Supplier<V> make) {
        Object value = shared.get(key);
        if (value == null) {
            synchronized (started) {
                value = shared.containsKey(key) ? shared.get(key) : make.get();
                shared.put(key, value);
            }
        }
        return (V) Objects.requireNonNull(value);
    }

    /** Returns the cached objects of a kind, in no order, starting its informer as {@link #of(Class)} does. */
    public <T extends HasMetadata> List<T> list(Class<T> kind) {
        return of(kind).getStore().list();
    }

    /** Returns the cached objects of a kind in one namespace, in no order. */
    public <T extends HasMetadata> List<T> list(Class<T> kind, String namespace) {
        return saved == null
                ? of(kind).getIndexer().byIndex(Cache.NAMESPACE_INDEX, namespace)
                : list(kind).stream()
                        .filter(it -> namespace.equals(it.getMetadata().getNamespace()))
                        .toList();
    }

    /** Returns whether every started informer is connected. While one is not, its cache may be stale. */
    public boolean areWatching() {
        return started.values().stream().allMatch(it -> it.isRunning() && it.isWatching());
    }

    /** Returns whether an informer has stopped, and so will never be connected again. */
    public boolean hasStopped() {
        return !started.values().stream().allMatch(SharedIndexInformer::isRunning);
    }

    /** Stops all informers, unless they are {@linkplain #borrow borrowed}. */
    @Override
    public void close() {
        if (!borrowed) {
            synchronized (started) {
                started.values().forEach(SharedIndexInformer::stop);
            }
            if (saved != null) {
                client.close();
            }
        }
    }

    private <T extends HasMetadata> SharedIndexInformer<T> informer(Key key, Supplier<Informable<T>> objects) {
        return shared(key, () -> start(key, objects.get().withLimit(PAGE).runnableInformer(0), new LeanStore<>()));
    }

    private <T extends HasMetadata> SharedIndexInformer<T> start(
            Key key, SharedIndexInformer<T> informer, ItemStore<T> store) {
        informer.itemStore(store);
        if (saved != null) {
            Class<T> kind = informer.getApiTypeClass();
            saved.stream().filter(kind::isInstance).map(kind::cast).forEach(it -> store.put(store.getKey(it), it));
            return informer;
        }
        informer
                // fabric8's default gives up for good on a broken watch.
                .exceptionHandler((hasStarted, failure) -> {
            if (hasStarted) {
                LOG.warn(
                        "The watch on {} will be started again: {}",
                        informer.getApiTypeClass().getSimpleName(),
                        failure.getMessage());
            }
            return hasStarted;
        });
        try {
            informer.run();
        } catch (KubernetesClientException e) {
            informer.stop();
            throw e;
        }
        started.put(key, informer);
        return informer;
    }

    private static final class LeanStore<T extends HasMetadata> extends BasicItemStore<T> {
        LeanStore() {
            super(Cache::metaNamespaceKeyFunc);
        }

        @Override
        public T put(String key, T object) {
            object.getMetadata().setManagedFields(List.of());
            return super.put(key, object);
        }
    }
}
