package io.emk.adapters.kubernetes.quota;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.Yaml;
import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.Index;
import io.emk.adapters.kubernetes.internal.Pods;
import io.emk.adapters.spec.Mode;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.ResourceQuotaStatus;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A {@link FakeApiServer} with the namespaces a, b and c, a clock that the test moves, and the controller of quotas. */
final class FakeCluster implements AutoCloseable {
    final FakeApiServer server = new FakeApiServer();
    final Informers informers = new Informers(server.client);
    volatile Instant now = Instant.parse("2030-01-01T00:00:00Z");
    final Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);

    FakeCluster() throws IOException {
        Stream.of("a", "b", "c")
                .forEach(name -> server.put(Yaml.read(Namespace.class, "metadata: {name: %s}".formatted(name))));
    }

    /** Returns a tenant in the namespace of its name, whose quota is exactly so many CPUs. */
    static Tenant fixed(String id, int cpus) {
        return tenant(id).min(cpus(cpus)).max(cpus(cpus)).build();
    }

    static Tenant.Builder tenant(String id) {
        return Tenant.builder(id).namespace(id);
    }

    static Resources cpus(int count) {
        return Resources.parse("cpu=" + count);
    }

    /** Starts a pool of 10 CPUs. */
    static QuotaPool.Builder pool(Tenant... tenants) {
        return QuotaPool.builder("main").mode(Mode.ENFORCE).capacity(cpus(10)).tenants(List.of(tenants));
    }

    static Pod pod(String namespace, String name, int cpus) {
        return Yaml.read(
                Pod.class,
                "metadata: {namespace: %s, name: %s, uid: uid-%2$s}, spec: {containers: [{resources: {requests: {cpu: %d}}}]}"
                        .formatted(namespace, name, cpus));
    }

    /** Returns {@code spec.hard} in CPUs, by namespace. */
    Map<String, Long> quotas() {
        return server.all(ResourceQuota.class).stream()
                .collect(Collectors.toMap(
                        it -> it.getMetadata().getNamespace(),
                        it -> Amounts.read(it.getSpec().getHard()).get("cpu") / 1000));
    }

    void edit(String namespace, Consumer<ResourceQuota> change) {
        server.all(ResourceQuota.class).stream()
                .filter(it -> it.getMetadata().getNamespace().equals(namespace))
                .forEach(it -> {
                    change.accept(it);
                    server.put(it);
                });
    }

    /** Does kube-controller-manager's part, and waits until the watches have brought everything. */
    void settle() {
        for (ResourceQuota quota : server.all(ResourceQuota.class)) {
            Resources used = server.all(Pod.class).stream()
                    .filter(it -> it.getMetadata()
                            .getNamespace()
                            .equals(quota.getMetadata().getNamespace()))
                    .map(Pods::request)
                    .reduce(cpus(0), Resources::plus);
            quota.setStatus(new ResourceQuotaStatus(
                    quota.getSpec().getHard(), Map.of("requests.cpu", new Quantity(used.get("cpu") + "m"))));
            server.put(quota);
        }
        awaitWatches();
    }

    void awaitWatches() {
        ClusterView view = ClusterView.of(informers);
        await(() -> view.quotas.seenUpTo() >= server.versionOf("resourcequotas")
                && view.pods.seenUpTo() >= server.versionOf("pods")
                && view.budgets.seenUpTo() >= server.versionOf("poddisruptionbudgets")
                && Index.<ReplicaSet, Workload>of(informers, ReplicaSet.class, Workload::of)
                                .seenUpTo()
                        >= server.versionOf("replicasets"));
    }

    static void await(BooleanSupplier condition) {
        for (Instant deadline = Instant.now().plusSeconds(60);
                !condition.getAsBoolean();
                LockSupport.parkNanos(2_000_000)) {
            assertThat(Instant.now()).isBefore(deadline);
        }
    }

    @Override
    public void close() {
        informers.close();
        server.close();
    }
}
