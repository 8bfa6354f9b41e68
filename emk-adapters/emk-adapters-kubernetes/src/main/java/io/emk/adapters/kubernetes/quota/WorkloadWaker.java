package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Batch;
import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.internal.Retry;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Touches a blocked workload once its next pod fits. Left alone, its controller backs off for minutes. */
final class WorkloadWaker {
    private static final Logger LOG = LoggerFactory.getLogger(WorkloadWaker.class);

    // Holds the version of the quota, so that each state of it wakes a workload once, across restarts too.
    private static final String WOKEN_FOR = EmkApi.GROUP + "/woken-for-quota";

    private record Wake(HasMetadata workload, String quotaVersion) {}

    private WorkloadWaker() {}

    static void wake(KubernetesClient client, Informers informers, QuotaReading reading, QuotaApplier.Report report) {
        List<Wake> due = new ArrayList<>();
        for (BlockedWorkload blocked : reading.blocked) {
            HasMetadata workload = blocked.workload();
            ManagedQuota quota =
                    ManagedQuota.cached(informers, workload.getMetadata().getNamespace());
            if (quota != null
                    && quota.admits(blocked.pods().each())
                    && !quota.version()
                            .equals(workload.getMetadata().getAnnotations().get(WOKEN_FOR))) {
                if (due.size() < reading.settings().writeBudget()) {
                    due.add(new Wake(workload, quota.version()));
                } else {
                    report.deferred.add(quota.namespace());
                }
            }
        }
        Batch.forEach(due, it -> touch(client, it));
    }

    /** Goes through the status subresource, which takes annotations but gives no right to change what a pod runs. */
    private static void touch(KubernetesClient client, Wake wake) {
        String patch = "{\"metadata\":{\"annotations\":{\"%s\":\"%s\"}}}".formatted(WOKEN_FOR, wake.quotaVersion());
        try {
            client.resource(wake.workload()).subresource("status").patch(PatchContext.of(PatchType.JSON_MERGE), patch);
        } catch (KubernetesClientException e) {
            if (e.getCode() != 404) {
                LOG.warn(
                        "{} {}/{} could not be woken: {}",
                        wake.workload().getKind(),
                        wake.workload().getMetadata().getNamespace(),
                        wake.workload().getMetadata().getName(),
                        Retry.describe(e));
            }
        }
    }
}
