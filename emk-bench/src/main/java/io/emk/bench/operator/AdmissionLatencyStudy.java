package io.emk.bench.operator;

import static io.emk.bench.operator.StudyCluster.await;
import static io.emk.bench.operator.StudyOperator.print;

import io.emk.adapters.kubernetes.internal.Requests;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfiguration;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * {@code emk-bench/run admission-latency}: how long it takes to create a pod through EMK's webhook, beside the same
 * cluster with plain quotas that are large enough and no webhook.
 *
 * <p>Each round creates the same 1,000 bare pods of 50 uneven tenants in fresh namespaces, the first 800 eight at a time
 * and the rest one at a time. They fill EMK's pool to 85%. One plain round and three with EMK warm up, and are not timed.
 */
public final class AdmissionLatencyStudy {
    private static final int TENANTS = 50;
    private static final int PODS = 1000;
    private static final int IN_PARALLEL = 800;
    private static final List<String> ROUNDS = List.of("warm-plain", "warm-a", "warm-b", "warm-c", "emk", "plain");

    private record Request(int tenant, String name, long millicores) {}

    /** Sorted, in milliseconds. */
    private record Latencies(List<Double> parallel, List<Double> serial) {}

    private final List<Request> requests = new ArrayList<>();
    private final AtomicInteger refused = new AtomicInteger();
    private final StudyCluster cluster;
    private final KubernetesClient admin;
    private final long capacity;

    private AdmissionLatencyStudy(StudyCluster cluster) {
        this.cluster = cluster;
        this.admin = cluster.admin;
        Random random = new Random(1);
        for (int i = 0; i < PODS; i++) {
            // Tenant k gets pods in proportion to 1/k.
            requests.add(
                    new Request((int) Math.pow(TENANTS + 1, random.nextDouble()), "p" + i, 250L << random.nextInt(4)));
        }
        capacity = requests.stream().mapToLong(Request::millicores).sum() * 100 / 85;
    }

    /** Prints the figures. */
    public static void main(String[] args) throws IOException {
        try (StudyCluster cluster = new StudyCluster(
                ROUNDS.stream().flatMap(it -> namespaces(it).stream()).toList(), 500)) {
            AdmissionLatencyStudy study = new AdmissionLatencyStudy(cluster);
            study.withPlainQuotas("warm-plain");
            Latencies emk;
            try (StudyOperator operator = cluster.startOperator(512, StudyOperator.webhookOption())) {
                ROUNDS.subList(1, 4).forEach(round -> study.withEmk(round, operator));
                emk = study.withEmk("emk", operator);
            }
            study.webhook().delete();
            Latencies plain = study.withPlainQuotas("plain");
            compare("Eight at a time", emk.parallel(), plain.parallel());
            compare("One at a time", emk.serial(), plain.serial());
        }
    }

    private Latencies withPlainQuotas(String round) {
        for (String namespace : namespaces(round)) {
            cluster.create(
                    "{apiVersion: v1, kind: ResourceQuota, metadata: {name: plain, namespace: %s}, spec: {hard: {requests.cpu: %dm}}}",
                    namespace, capacity);
        }
        return measure(round);
    }

    private Latencies withEmk(String round, StudyOperator operator) {
        String tenants = namespaces(round).stream()
                .map("{id: %s, namespace: %<s}"::formatted)
                .collect(Collectors.joining(", "));
        double writes = operator.quotaWrites() + TENANTS;
        cluster.create(
                "{apiVersion: emk.io/v1alpha1, kind: EMK, metadata: {name: %s}, spec: {mode: Enforce, capacity: {cpu: %dm}, tenants: [%s]}}",
                round, capacity, tenants);
        await("the webhook", 100, () -> !webhook().require().getWebhooks().isEmpty());
        Latencies latencies = measure(round);
        double cycles = operator.cycles();
        await("the next cycles", 100, () -> operator.cycles() > cycles);
        print(
                round,
                "%d pods refused, %.2f quota writes a pod",
                refused.get(),
                (operator.quotaWrites() - writes) / PODS);
        return latencies;
    }

    private Latencies measure(String round) {
        for (String namespace : namespaces(round)) {
            await(
                    "the quotas",
                    100,
                    () -> admin.resourceQuotas().inNamespace(namespace).list().getItems().stream()
                            .anyMatch(it -> !it.getStatus().getUsed().isEmpty()));
        }
        refused.set(0);
        Queue<Double> parallel = new ConcurrentLinkedQueue<>();
        Requests.inParallel(requests.subList(0, IN_PARALLEL), it -> parallel.add(time(round, it)));
        Stream<Double> serial = requests.stream().skip(IN_PARALLEL).map(it -> time(round, it));
        return new Latencies(
                parallel.stream().sorted().toList(), serial.sorted().toList());
    }

    private double time(String round, Request request) {
        Pod pod = admin.getKubernetesSerialization()
                .unmarshal(
                        "---\n{metadata: {namespace: %s-%d, name: %s}, spec: {containers: [{name: c, image: none, resources: {requests: {cpu: %dm}}}]}}"
                                .formatted(round, request.tenant(), request.name(), request.millicores()),
                        Pod.class);
        long start = System.nanoTime();
        try {
            admin.resource(pod).create();
        } catch (KubernetesClientException e) {
            refused.incrementAndGet();
            System.err.println(Requests.describe(e));
        }
        return (double) (System.nanoTime() - start) / 1e6;
    }

    private static void compare(String how, List<Double> emk, List<Double> plain) {
        for (int percentile : new int[] {50, 99}) {
            double with = emk.get(emk.size() * percentile / 100);
            double without = plain.get(plain.size() * percentile / 100);
            print(
                    how + ", percentile " + percentile,
                    "%.1f ms against %.1f ms, %.2f times",
                    with,
                    without,
                    with / without);
        }
    }

    private static List<String> namespaces(String round) {
        return IntStream.rangeClosed(1, TENANTS).mapToObj(i -> round + "-" + i).toList();
    }

    private Resource<ValidatingWebhookConfiguration> webhook() {
        return admin.resources(ValidatingWebhookConfiguration.class).withName("emk-quotas");
    }
}
