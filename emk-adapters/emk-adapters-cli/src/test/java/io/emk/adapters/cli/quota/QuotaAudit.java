package io.emk.adapters.cli.quota;

import static io.emk.adapters.cli.harness.ControlPlane.await;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.Watch;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Watches every version of every quota in the namespaces with a prefix, from etcd's own history, so that none is missed
 * while the API server is down. After each it sums the largest of spec.hard, status.hard and status.used.
 */
final class QuotaAudit implements Watcher<ResourceQuota> {
    private final String prefix;
    private final Resources capacity;
    private final Map<String, Resources> held = new HashMap<>();
    private final List<String> breaches = new ArrayList<>();
    private volatile long version;
    private int versionsSeen;

    private QuotaAudit(String prefix, Resources capacity) {
        this.prefix = prefix;
        this.capacity = capacity;
    }

    /** The API server must run with no watch cache for quotas. */
    static QuotaAudit of(KubernetesClient admin, String prefix, Resources capacity) {
        long newest = admin.resourceQuotas().inAnyNamespace().list().getItems().stream()
                .mapToLong(it -> Long.parseLong(it.getMetadata().getResourceVersion()))
                .max()
                .orElseThrow();
        QuotaAudit audit = new QuotaAudit(prefix, capacity);
        Watch watch = admin.resourceQuotas()
                .inAnyNamespace()
                .watch(new ListOptionsBuilder().withResourceVersion("1").build(), audit);
        try {
            await().until(() -> audit.version >= newest);
        } finally {
            watch.close();
        }
        return audit;
    }

    synchronized List<String> breaches() {
        return List.copyOf(breaches);
    }

    synchronized int versionsSeen() {
        return versionsSeen;
    }

    @Override
    public synchronized void eventReceived(Action action, ResourceQuota quota) {
        String namespace = quota.getMetadata().getNamespace();
        if (namespace != null && namespace.startsWith(prefix)) {
            held.put(
                    namespace,
                    action == Action.DELETED
                            ? Resources.NONE
                            : Amounts.read(quota.getSpec().getHard())
                                    .max(Amounts.read(quota.getStatus().getHard()))
                                    .max(Amounts.read(quota.getStatus().getUsed())));
            Resources sum = held.values().stream().reduce(Resources.NONE, Resources::plus);
            if (!sum.fitsIn(capacity)) {
                breaches.add("%s at version %s gives %s"
                        .formatted(namespace, quota.getMetadata().getResourceVersion(), sum));
            }
            versionsSeen++;
        }
        version = Long.parseLong(quota.getMetadata().getResourceVersion());
    }

    @Override
    public synchronized void onClose(WatcherException cause) {
        breaches.add("The watch broke: " + cause);
    }
}
