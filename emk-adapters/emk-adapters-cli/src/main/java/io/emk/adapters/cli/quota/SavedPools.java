package io.emk.adapters.cli.quota;

import io.emk.adapters.cli.cluster.SavedCluster;
import io.emk.adapters.cli.console.Console;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.quota.Manifests;
import io.emk.adapters.files.internal.quota.TenantPool;
import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.quota.EmkResource;
import io.emk.adapters.kubernetes.quota.TenantResource;
import io.emk.adapters.spec.internal.Roster;
import io.emk.adapters.spec.internal.text.Value;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LimitRange;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.node.v1.RuntimeClass;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pools and the cluster around them, from files or one listing, in the form that the operator's reader takes. */
final class SavedPools {
    /** All that the reader and its findings look at, but for EMK's own kinds. */
    static final List<Class<? extends HasMetadata>> KINDS = List.of(
            Namespace.class,
            Node.class,
            ResourceQuota.class,
            LimitRange.class,
            Pod.class,
            PersistentVolumeClaim.class,
            Deployment.class,
            ReplicaSet.class,
            StatefulSet.class,
            DaemonSet.class,
            Job.class,
            CronJob.class,
            PodDisruptionBudget.class,
            RuntimeClass.class,
            Service.class,
            Ingress.class,
            NetworkPolicy.class);

    final SavedCluster cluster = new SavedCluster();
    final Manifests manifests = new Manifests();

    /** Reads a file of manifests. What it holds replaces any object of the same name. */
    void read(Input input) {
        manifests.read(input, manifest -> cluster.read(manifest, KINDS));
    }

    /**
     * Returns the pools, once all has been read. If none is declared, it is one of all Tenants, or if there are none of
     * those either, the one that {@code emk import} would write.
     */
    List<EmkResource> pools(String operatorNamespace, Console console) {
        boolean namespacesGiven = !cluster.all(Namespace.class).isEmpty();
        cluster.assumeInhabitedNamespaces();
        addDeclared();
        if (cluster.all(EmkResource.class).isEmpty()
                && cluster.all(TenantResource.class).isEmpty()) {
            console.note("No pool is declared, so this is the one that 'emk import' would write.");
            read(Input.of("the imported pool", new ImportedPool(cluster, "main", null, operatorNamespace).yaml()));
            addDeclared();
        } else if (cluster.all(EmkResource.class).isEmpty()) {
            addPool(TenantPool.poolOfEveryTenant(), null);
        }
        if (!namespacesGiven) {
            manifests.namedNamespaces().forEach(cluster::assumeNamespace);
        }
        return cluster.all(EmkResource.class);
    }

    /** Returns informers that hold everything. The caller closes them. */
    Informers informers() {
        return Informers.ofSaved(cluster.all(HasMetadata.class));
    }

    private void addDeclared() {
        manifests
                .pools()
                .forEach(it -> addPool(
                        it.declared(),
                        it.manifest()
                                .get("metadata", "uid")
                                .optional(Value::text)
                                .orElse(null)));
        for (Roster.Declared declared : manifests.tenants()) {
            TenantResource tenant = new TenantResource();
            tenant.setMetadata(new ObjectMetaBuilder()
                    .withName(declared.id())
                    .withLabels(declared.labels())
                    .withGeneration(1L)
                    .build());
            tenant.setSpec(declared.spec());
            cluster.add(tenant);
        }
    }

    private void addPool(Roster.Pool declared, @Nullable String uid) {
        EmkResource pool = new EmkResource();
        pool.setMetadata(new ObjectMetaBuilder()
                .withName(declared.name())
                .withUid(uid)
                .withGeneration(1L)
                .withCreationTimestamp(declared.created().isEmpty() ? null : declared.created())
                .build());
        pool.setSpec(declared.spec());
        cluster.add(pool);
    }
}
