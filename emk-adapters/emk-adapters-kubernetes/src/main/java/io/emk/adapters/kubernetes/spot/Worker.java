package io.emk.adapters.kubernetes.spot;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.spec.internal.Reference;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodIP;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * One running pod of a scaler's Deployment.
 *
 * @param deletionCost what the pod says of itself in Kubernetes' annotation; the higher, the later it is stopped
 * @param graceSeconds the time that its spec gives it to finish
 */
record Worker(String name, String node, List<String> addresses, boolean ready, long deletionCost, long graceSeconds) {
    private static final String DELETION_COST = "controller.kubernetes.io/pod-deletion-cost";

    /** Lists the pods that run and have not been told to stop. */
    static List<Worker> running(KubernetesClient client, Reference deployment, LabelSelector selector) {
        List<Worker> workers = new ArrayList<>();
        var pods = client.pods().inNamespace(deployment.namespace()).withLabelSelector(selector);
        Requests.forEachListed(pods.withField("status.phase", "Running"), (Pod pod) -> {
            if (!pod.isMarkedForDeletion() && pod.getSpec().getNodeName() != null && isOf(deployment, pod)) {
                workers.add(of(pod));
            }
        });
        return workers;
    }

    /** A selector may also match the pods of others. A Deployment names each ReplicaSet after itself and the template. */
    private static boolean isOf(Reference deployment, Pod pod) {
        String replicaSet =
                deployment.name() + "-" + pod.getMetadata().getLabels().get("pod-template-hash");
        return pod.getMetadata().getOwnerReferences().stream()
                .anyMatch(owner ->
                        owner.getKind().equals("ReplicaSet") && owner.getName().equals(replicaSet));
    }

    private static Worker of(Pod pod) {
        return new Worker(
                pod.getMetadata().getName(),
                pod.getSpec().getNodeName(),
                pod.getStatus().getPodIPs().stream().map(PodIP::getIp).toList(),
                Readiness.isPodReady(pod),
                // The API server accepts only a whole number here.
                Long.parseLong(pod.getMetadata().getAnnotations().getOrDefault(DELETION_COST, "0")),
                requireNonNullElse(pod.getSpec().getTerminationGracePeriodSeconds(), 0L));
    }

    boolean isAmong(Set<String> namesOrAddresses) {
        return namesOrAddresses.contains(name) || addresses.stream().anyMatch(namesOrAddresses::contains);
    }
}
