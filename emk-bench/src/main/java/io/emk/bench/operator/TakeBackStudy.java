package io.emk.bench.operator;

import static io.emk.bench.operator.StudyCluster.await;
import static io.emk.bench.operator.StudyCluster.secondsSince;
import static io.emk.bench.operator.StudyOperator.print;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Changes;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * {@code emk-bench/run take-back}: how long the owner of a lent floor waits, from creating its Deployment, whose first pod is
 * refused at once, until its last pod runs. A borrower fills a pool of 20 CPUs, and the owner comes back for its 12.
 *
 * <p>The API server and the controllers are real. The study plays the kubelet: a pod runs at once, and takes its whole grace
 * period to stop.
 */
public final class TakeBackStudy {
    private static final int CAPACITY = 20;
    private static final int FLOOR = 12;
    private static final int GRACE_SECONDS = 5;
    private static final int TARGET_SECONDS = 10;
    private static final int ROUNDS = 3;

    private final StudyCluster cluster;
    private final KubernetesClient admin;
    private final Informers informers;

    private TakeBackStudy(StudyCluster cluster, Informers informers) {
        this.cluster = cluster;
        this.admin = cluster.admin;
        this.informers = informers;
    }

    /** Prints the figures, and exits with 1 if the target is missed. */
    public static void main(String[] args) throws IOException {
        List<String> namespaces = IntStream.range(0, ROUNDS)
                .boxed()
                .flatMap(it -> Stream.of("owner-" + it, "borrower-" + it))
                .toList();
        double longest = 0;
        // Kubernetes' default limit on the controller manager's requests.
        try (StudyCluster cluster = new StudyCluster(namespaces, 20);
                Informers informers = new Informers(cluster.admin);
                StudyOperator operator = cluster.startOperator(512, StudyOperator.webhookOption())) {
            TakeBackStudy study = new TakeBackStudy(cluster, informers);
            cluster.create("{apiVersion: v1, kind: Node, metadata: {name: node}}");
            Changes.listen(informers.of(Pod.class), HasMetadata::isMarkedForDeletion, study::playKubelet);
            for (int round = 0; round < ROUNDS; round++) {
                double evictions = operator.meter("emk_evictions_total");
                double seconds = study.secondsToGetBack(round);
                print(
                        "Until the owner's last pod runs",
                        "%.1f s, of which %d are the grace period, after %.0f evictions",
                        seconds,
                        GRACE_SECONDS,
                        operator.meter("emk_evictions_total") - evictions);
                longest = Math.max(longest, seconds);
            }
        }
        System.exit(longest < TARGET_SECONDS + GRACE_SECONDS ? 0 : 1);
    }

    private double secondsToGetBack(int round) {
        String owner = "owner-" + round;
        String borrower = "borrower-" + round;
        cluster.create(
                "{apiVersion: emk.io/v1alpha1, kind: EMK, metadata: {name: pool-%d}, spec: {mode: Enforce, reclaim: Evict, capacity: {cpu: %d}, tenants: [{id: owner, namespace: %s, min: {cpu: %d}}, {id: borrower, namespace: %s}]}}",
                round, CAPACITY, owner, FLOOR, borrower);
        deploy(borrower, CAPACITY);
        await("the borrower", 50, () -> running(borrower) == CAPACITY);
        await("the loan", 50, () -> {
            ResourceQuota quota =
                    admin.resourceQuotas().inNamespace(owner).withName("emk").get();
            return quota != null
                    && new Quantity("0").equals(quota.getStatus().getHard().get("requests.cpu"));
        });
        long start = System.nanoTime();
        deploy(owner, FLOOR);
        await("the owner", 50, () -> running(owner) == FLOOR);
        return secondsSince(start);
    }

    private void playKubelet(Pod pod) {
        if (pod.isMarkedForDeletion()) {
            CompletableFuture.delayedExecutor(GRACE_SECONDS, TimeUnit.SECONDS)
                    .execute(() -> admin.resource(pod).withGracePeriod(0).delete());
        } else {
            admin.resource(pod)
                    .subresource("status")
                    .patch(
                            PatchContext.of(PatchType.JSON_MERGE),
                            "{\"status\":{\"phase\":\"Running\",\"conditions\":[{\"type\":\"Ready\",\"status\":\"True\"}]}}");
        }
    }

    private long running(String namespace) {
        return informers.list(Pod.class, namespace).stream()
                .filter(it -> "Running".equals(it.getStatus().getPhase()))
                .count();
    }

    private void deploy(String namespace, int replicas) {
        cluster.create(
                "{apiVersion: apps/v1, kind: Deployment, metadata: {name: app, namespace: %s}, spec: {replicas: %d, selector: {matchLabels: {app: app}}, template: {metadata: {labels: {app: app}}, spec: {nodeName: node, terminationGracePeriodSeconds: %d, containers: [{name: c, image: none, resources: {requests: {cpu: 1}}}]}}}}",
                namespace, replicas, GRACE_SECONDS);
    }
}
