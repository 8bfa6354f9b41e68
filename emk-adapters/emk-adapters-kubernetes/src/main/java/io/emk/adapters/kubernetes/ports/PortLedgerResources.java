package io.emk.adapters.kubernetes.ports;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.internal.ports.VersionedPatch;
import io.emk.adapters.spec.internal.PortLedgerSpec;
import io.emk.model.types.port.PortLedger;
import io.emk.model.types.port.PortLedgerStore;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps each group's ledger in one {@link PortLedgerResource}, so that a claim on several ports is one write and no
 * group waits for another.
 *
 * <p>A damaged resource gives {@link IllegalArgumentException}, with its name and the field. A failed request gives
 * {@link KubernetesClientException}.
 */
public final class PortLedgerResources implements PortLedgerStore {
    private static final Logger LOG = LoggerFactory.getLogger(PortLedgerResources.class);

    private final KubernetesClient client;
    private final @Nullable Informers informers;

    /** Asks the API server for everything, through a client that stays the caller's to close. */
    public PortLedgerResources(KubernetesClient client) {
        this.client = client;
        this.informers = null;
    }

    /** Answers {@link #loadAll} from an informer, which starts now. */
    public PortLedgerResources(KubernetesClient client, Informers informers) {
        this.client = client;
        this.informers = informers;
        informers.of(PortLedgerResource.class);
    }

    /**
     * Returns the ledger in a resource.
     *
     * @throws IllegalArgumentException if the resource is damaged or of a later format
     */
    public static PortLedger read(PortLedgerResource resource) {
        String name = resource.getMetadata().getName();
        try {
            PortLedger ledger = resource.getSpec()
                    .toLedger(Objects.requireNonNullElse(resource.getMetadata().getResourceVersion(), ""));
            if (!PortLedgerResource.nameOf(ledger.group()).equals(name)) {
                throw new IllegalArgumentException("The group is '%s', whose ledger is named %s. Correct the group."
                        .formatted(ledger.group(), PortLedgerResource.nameOf(ledger.group())));
            }
            return ledger;
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("PortLedger %s: %s".formatted(name, e.getMessage()), e);
        }
    }

    @Override
    public PortLedger load(String group) {
        PortLedger empty = PortLedger.empty(group);
        PortLedgerResource stored = client.resources(PortLedgerResource.class)
                .withName(PortLedgerResource.nameOf(group))
                .get();
        return stored == null ? empty : read(stored);
    }

    @Override
    public List<PortLedger> loadAll() {
        List<PortLedger> ledgers = new ArrayList<>();
        if (informers == null) {
            client.resources(PortLedgerResource.class).list().getItems().forEach(it -> ledgers.add(read(it)));
        } else {
            for (PortLedgerResource cached : informers.list(PortLedgerResource.class)) {
                try {
                    ledgers.add(read(cached));
                } catch (IllegalArgumentException e) {
                    // It stops its own group, where it is reported, and must stop no other.
                    LOG.debug("A damaged ledger is left out", e);
                }
            }
        }
        return ledgers.stream()
                .filter(ledger -> !ledger.ports().isEmpty())
                .sorted(Comparator.comparing(PortLedger::group))
                .toList();
    }

    @Override
    public boolean save(PortLedger ledger) {
        PortLedgerResource resource = new PortLedgerResource();
        resource.setMetadata(new ObjectMetaBuilder()
                .withName(PortLedgerResource.nameOf(ledger.group()))
                .addToLabels(EmkApi.MANAGED_BY, EmkApi.MANAGER)
                .build());
        resource.setSpec(PortLedgerSpec.of(ledger));
        try {
            if (ledger.version().isEmpty()) {
                client.resource(resource).create();
            } else if (ledger.ports().isEmpty()) {
                return !client.resource(resource)
                        .lockResourceVersion(ledger.version())
                        .delete()
                        .isEmpty();
            } else {
                new VersionedPatch(ledger.version())
                        .set("/spec", resource.getSpec())
                        .apply(client, resource);
            }
            return true;
        } catch (KubernetesClientException e) {
            if (e.getCode() == HTTP_CONFLICT
                    || (e.getCode() == HTTP_NOT_FOUND && !ledger.version().isEmpty())) {
                return false;
            }
            throw e;
        }
    }
}
