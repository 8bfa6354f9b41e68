package io.emk.adapters.kubernetes.internal;

import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.api.model.policy.v1.Eviction;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.Optional;
import java.util.function.Consumer;

/** Calls the Eviction API, which honours disruption budgets. fabric8's own {@code evict} would hide why the API server refuses. */
public final class Evictions {
    /** A sentence that says why a pod stays, and whether that is for a disruption budget. */
    public record Refusal(String message, boolean byBudget) {}

    private Evictions() {}

    /**
     * Returns whether this very pod was evicted, or in a dry run, whether it would be.
     *
     * @param refused is told why not, unless the pod has gone or has a successor of its name. That needs no eviction
     */
    public static boolean evict(
            KubernetesClient client, String namespace, SlimPod pod, boolean dryRun, Consumer<Refusal> refused) {
        Eviction eviction = Requests.named(new Eviction(), namespace, pod.name());
        eviction.setDeleteOptions(
                new DeleteOptionsBuilder().withNewPreconditions(null, pod.uid()).build());
        String path = "/api/v1/namespaces/%s/pods/%s/eviction".formatted(namespace, pod.name());
        try {
            return client.raw(dryRun ? path + "?dryRun=All" : path, "POST", eviction) != null;
        } catch (KubernetesClientException e) {
            if (e.getCode() != 404 && e.getCode() != 409) {
                Optional<String> budget = Optional.ofNullable(e.getStatus()).map(Status::getDetails).stream()
                        .flatMap(it -> it.getCauses().stream())
                        .filter(it -> "DisruptionBudget".equals(it.getReason()))
                        .map(it -> it.getMessage() + ".")
                        .findFirst();
                String why = budget.orElse(Requests.describe(e));
                refused.accept(new Refusal(
                        "Pod '%s/%s' was not evicted: %s".formatted(namespace, pod.name(), why), budget.isPresent()));
            }
            return false;
        }
    }
}
