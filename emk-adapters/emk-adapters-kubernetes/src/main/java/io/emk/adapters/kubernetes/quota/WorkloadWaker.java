package io.emk.adapters.kubernetes.quota;

import io.emk.adapters.kubernetes.internal.Requests;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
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

    private record Wake(String namespace, Workload workload, String quotaVersion) {}

    private WorkloadWaker() {}

    static void wake(KubernetesClient client, QuotaReading reading, QuotaApplier.Report report) {
        List<Wake> due = new ArrayList<>();
        for (Seat seat : reading.restlessSeats()) {
            // Each version of the quota wakes a workload once, across restarts too.
            String version = seat.quota == null ? "" : Long.toString(seat.quota.version());
            for (Shortfall pods : seat.demand.sleepers()) {
                if (due.size() >= reading.settings().writeBudget()) {
                    report.deferred.add(seat.namespace);
                } else if (!pods.workload().wokenFor().equals(version)) {
                    due.add(new Wake(seat.namespace, pods.workload(), version));
                }
            }
        }
        Requests.inParallel(due, it -> touch(client, it));
    }

    /** Goes through the status subresource, which takes annotations but gives no right to change what a pod runs. */
    private static void touch(KubernetesClient client, Wake wake) {
        Workload.Details details = wake.workload().details();
        HasMetadata workload = details instanceof Workload.OfJob
                ? new Job()
                : details instanceof Workload.OfStatefulSet ? new StatefulSet() : new ReplicaSet();
        String name = wake.workload().name();
        Requests.named(workload, wake.namespace(), name);
        String patch =
                "{\"metadata\":{\"annotations\":{\"%s\":\"%s\"}}}".formatted(Workload.WOKEN_FOR, wake.quotaVersion());
        try {
            client.resource(workload).subresource("status").patch(PatchContext.of(PatchType.JSON_MERGE), patch);
        } catch (KubernetesClientException e) {
            if (e.getCode() != 404) {
                LOG.warn(
                        "{} {}/{} could not be woken: {}",
                        workload.getKind(),
                        wake.namespace(),
                        name,
                        Requests.describe(e));
            }
        }
    }
}
