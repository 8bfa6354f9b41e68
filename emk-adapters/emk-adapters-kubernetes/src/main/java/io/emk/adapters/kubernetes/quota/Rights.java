package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.model.policy.quota.QuotaSettings;
import io.fabric8.kubernetes.api.model.authorization.v1.ResourceAttributes;
import io.fabric8.kubernetes.api.model.authorization.v1.ResourceAttributesBuilder;
import io.fabric8.kubernetes.api.model.authorization.v1.SelfSubjectAccessReviewBuilder;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks an API server whether the operator has the rights that enforcing a pool needs. It stores nothing there. */
final class Rights {
    /** A resource is like {@code jobs.batch/status}. The name, if not empty, is that of the only object that is written. */
    private record Need(String folder, String verbs, String name, List<String> resources) {
        Need(String folder, String verbs, String name, String... resources) {
            this(folder, verbs, name, List.of(resources));
        }
    }

    private static final String HISTORY = "configmaps";
    private static final String ADMISSION = ".admissionregistration.k8s.io";
    private static final String EVICTION = "pods/eviction";
    private static final List<Need> NEEDS = List.of(
            new Need("quotas", "list watch", "", "emks.emk.io", "tenants.emk.io", "namespaces", "nodes", "pods"),
            new Need("quotas", "list watch", "", "persistentvolumeclaims", "limitranges", "resourcequotas"),
            new Need("quotas", "list watch", "", "deployments.apps", "replicasets.apps", "statefulsets.apps"),
            new Need("quotas", "list watch", "", "jobs.batch"),
            new Need("quotas", "patch", "", "emks.emk.io/status", "tenants.emk.io/status"),
            new Need("quotas", "patch", "", "replicasets.apps/status", "statefulsets.apps/status", "jobs.batch/status"),
            new Need("quotas", "list watch", "", "poddisruptionbudgets.policy", "runtimeclasses.node.k8s.io"),
            new Need("quotas", "list", "", "events"),
            new Need("quotas", "get create patch delete", "emk", "resourcequotas"),
            new Need("quotas", "patch", "emk", "resourcequotas/status"),
            new Need("quotas", "get patch", "emk-quotas", "validatingwebhookconfigurations" + ADMISSION),
            new Need("quotas", "get patch", "emk-leader-fence", "validatingadmissionpolicies" + ADMISSION),
            new Need("quotas", "get create patch", "", HISTORY),
            new Need("isolation", "create", "", "namespaces"),
            new Need("isolation", "create patch", "emk", "limitranges", "networkpolicies.networking.k8s.io"),
            new Need("isolation", "create patch", "emk", "rolebindings.rbac.authorization.k8s.io"),
            new Need("evict", "create", "", EVICTION));

    private final KubernetesClient client;
    private final String namespace;
    private final @Nullable String account;

    /**
     * Asks about the operator in a namespace.
     *
     * @param account its service account, or null if the client is the operator's own
     */
    Rights(KubernetesClient client, String namespace, @Nullable String account) {
        this.client = client;
        this.namespace = namespace;
        this.account = account;
    }

    /** Returns whether the operator may evict pods. It throws {@link KubernetesClientException} if it gets no answer. */
    boolean mayEvict() {
        return isAllowed(attributes("create", EVICTION, ""));
    }

    /** Returns a finding for each folder of deploy/ whose rights the pool needs, and which are not all granted. */
    List<QuotaReading.Finding> missing(QuotaReading reading) {
        Set<String> folders = new HashSet<>(Set.of("quotas"));
        if (reading.members().stream().anyMatch(it -> it.isolation() != null)) {
            folders.add("isolation");
        }
        if (reading.settings().reclaim() == QuotaSettings.Reclaim.EVICT) {
            folders.add("evict");
        }
        try {
            return missing(folders).stream()
                    .map(it -> new QuotaReading.Finding(true, reading.pool().name(), it))
                    .toList();
        } catch (KubernetesClientException e) {
            return List.of(new QuotaReading.Finding(
                    false, reading.pool().name(), "The operator's rights were not checked: " + Requests.describe(e)));
        }
    }

    private List<String> missing(Set<String> folders) {
        Map<String, List<String>> lacking = new TreeMap<>();
        for (Need need :
                NEEDS.stream().filter(it -> folders.contains(it.folder())).toList()) {
            for (String resource : need.resources()) {
                Stream.of(need.verbs().split(" ", -1))
                        .filter(verb -> !isAllowed(attributes(verb, resource, need.name())))
                        .findFirst()
                        .ifPresent(verb -> lacking.computeIfAbsent(need.folder(), unused -> new ArrayList<>())
                                .add(verb + " " + resource));
            }
        }
        return lacking.entrySet().stream()
                .map(it -> "The operator may not %s. Apply deploy/%s, or turn it on in the chart."
                        .formatted(String.join(", ", it.getValue()), it.getKey()))
                .toList();
    }

    private ResourceAttributes attributes(String verb, String resource, String name) {
        String[] withSubresource = (resource + "/").split("/", -1);
        String[] withGroup = withSubresource[0].split("\\.", 2);
        return new ResourceAttributesBuilder()
                .withVerb(verb)
                .withResource(withGroup[0])
                .withGroup(withGroup.length > 1 ? withGroup[1] : "")
                .withSubresource(withSubresource[1])
                .withName(name)
                .withNamespace(resource.equals(HISTORY) ? namespace : "")
                .build();
    }

    private boolean isAllowed(ResourceAttributes request) {
        var api = client.authorization().v1();
        if (account == null) {
            var review = new SelfSubjectAccessReviewBuilder().withNewSpec().withResourceAttributes(request);
            return api.selfSubjectAccessReview()
                    .create(review.endSpec().build())
                    .getStatus()
                    .getAllowed();
        }
        var review = new SubjectAccessReviewBuilder()
                .withNewSpec()
                .withUser("system:serviceaccount:%s:%s".formatted(namespace, account))
                .withGroups("system:serviceaccounts", "system:serviceaccounts:" + namespace, "system:authenticated")
                .withResourceAttributes(request);
        return api.subjectAccessReview()
                .create(review.endSpec().build())
                .getStatus()
                .getAllowed();
    }
}
