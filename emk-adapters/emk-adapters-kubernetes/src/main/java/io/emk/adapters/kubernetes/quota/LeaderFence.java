package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Patches;
import io.emk.adapters.kubernetes.internal.Requests;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.MatchCondition;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingAdmissionPolicy;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingAdmissionPolicyBuilder;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Has the API server refuse the writes of every leader but this one, those already on the wire included. It does so by
 * naming this process in the policy of {@code deploy/quotas/fence.yaml}.
 */
final class LeaderFence {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration BETWEEN_PROBES = Duration.ofMillis(100);

    private final KubernetesClient client;
    private final Authorship author;
    private final String namespace;
    private final String lease;
    private final String name;
    private final MatchCondition fromAnotherLeader;
    private boolean inForce;

    LeaderFence(KubernetesClient client, Authorship author, String namespace, String lease) {
        this.client = Requests.repeating(client, PATIENCE);
        this.author = author;
        this.namespace = namespace;
        this.lease = lease;
        name = author.quotaName() + "-leader-fence";
        // A JSON string is also a CEL string, so the identity stays text.
        String identity = client.getKubernetesSerialization().asJson(author.leader());
        fromAnotherLeader = new MatchCondition(
                "object.metadata.annotations['%s'] != %s".formatted(Authorship.LEADER, identity),
                "from-another-leader");
    }

    /**
     * Returns once no earlier leader can write, so that what is read afterwards can be trusted. With no policy in the
     * cluster, it returns at once.
     *
     * @throws KubernetesClientException if another process holds the Lease, or a request fails
     */
    synchronized void secure(QuotaPool pool) {
        ValidatingAdmissionPolicy policy =
                client.resources(ValidatingAdmissionPolicy.class).withName(name).get();
        if (policy == null) {
            return;
        }
        if (!policy.getSpec().getMatchConditions().contains(fromAnotherLeader)) {
            inForce = false;
            enterName(policy.getMetadata().getResourceVersion());
        }
        if (!inForce) {
            awaitOwnWritePassing(pool);
            inForce = true;
        }
    }

    /**
     * The Lease is read after the policy, and the write names the policy's version. So a leader that is replaced at any
     * point in here cannot overwrite its successor's name.
     */
    private void enterName(String policyVersion) {
        Lease current = client.leases().inNamespace(namespace).withName(lease).get();
        if (current == null || !author.leader().equals(current.getSpec().getHolderIdentity())) {
            throw new KubernetesClientException("'%s' does not hold the Lease %s/%s, so it may write no quota."
                    .formatted(author.leader(), namespace, lease));
        }
        ValidatingAdmissionPolicy entry = new ValidatingAdmissionPolicyBuilder()
                .withNewMetadata()
                .withName(name)
                .withResourceVersion(policyVersion)
                .endMetadata()
                .withNewSpec()
                .withMatchConditions(fromAnotherLeader)
                .endSpec()
                .build();
        Patches.apply(client, entry, author.fieldManager());
    }

    /**
     * The API server takes up a changed policy within about a second, and only trying it shows when. Where something else
     * refuses the probe, waiting out the whole time must do.
     */
    private void awaitOwnWritePassing(QuotaPool pool) {
        ConfigMap probe = new ConfigMapBuilder()
                .withMetadata(author.metadata(pool, namespace, name))
                .build();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                client.resource(probe)
                        .dryRun()
                        .fieldManager(author.fieldManager())
                        .serverSideApply();
                return;
            } catch (KubernetesClientException refusal) {
                if (System.nanoTime() - deadline < 0) {
                    LockSupport.parkNanos(BETWEEN_PROBES.toNanos());
                } else if (Requests.describe(refusal).contains("ValidatingAdmissionPolicy '" + name + "'")) {
                    throw refusal;
                } else {
                    return;
                }
            }
        }
    }
}
