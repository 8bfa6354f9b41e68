package io.emk.bench.operator;

import static io.emk.bench.operator.StudyCluster.await;
import static io.emk.bench.operator.StudyCluster.secondsSince;
import static io.emk.bench.operator.StudyOperator.print;

import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.bench.operator.Population.Item;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * {@code emk-bench/run operator-size [TENANTS...]}: the operator at Kubernetes' full size in a heap of 512 MiB, and at a tenth
 * of it, on a {@link StandInServer}. From a cold start it brings a {@link Population} to its quotas and statuses, admits pods
 * until the pool is full, and takes room back for the owners of floors.
 *
 * <p>{@code emk-bench/run operator-size real} starts it on a tenth of that size on a real API server, in 160 MiB.
 */
public final class OperatorSizeStudy {
    private static final String EVICTING = "'reclaim':'Evict','takeBack':{'perMinute':1000}";
    private static final int MOST_GROWTH = 12;

    private record Cost(double wallSeconds, double cpuSeconds, int liveMebibytes) {}

    private OperatorSizeStudy() {}

    /** Prints the figures, and exits with 1 if a target is missed. */
    public static void main(String[] args) throws IOException, GeneralSecurityException {
        if (List.of(args).equals(List.of("real"))) {
            onARealServer(new Population(1000));
            return;
        }
        List<Cost> costs = new ArrayList<>();
        for (String tenants : args.length == 0 ? new String[] {"1000", "10000"} : args) {
            costs.add(onAStandIn(new Population(Integer.parseInt(tenants))));
        }
        Cost least = costs.get(0);
        Cost most = costs.get(costs.size() - 1);
        double wall = most.wallSeconds() / least.wallSeconds();
        double cpu = most.cpuSeconds() / least.cpuSeconds();
        double heap = (double) most.liveMebibytes() / least.liveMebibytes();
        String growth = "time %.1f, processor time %.1f, heap %.1f (target: at most %d)";
        print("Last size against the first", growth, wall, cpu, heap, MOST_GROWTH);
        System.exit(Math.max(Math.max(wall, cpu), heap) <= MOST_GROWTH ? 0 : 1);
    }

    private static Cost onAStandIn(Population population) throws IOException, GeneralSecurityException {
        Stream<Item> objects = Stream.of(
                        Stream.of(population.pool(EVICTING)),
                        population.namespaces(),
                        population.tenantResources(),
                        population.nodeObjects(),
                        population.podObjects(true),
                        population.workloads(),
                        population.budgets())
                .flatMap(it -> it);
        try (StandInServer server = new StandInServer(objects)) {
            describe(
                    population,
                    server.get("pods", "kube-system", "agent-0").orElseThrow().length());
            long start = System.nanoTime();
            try (StudyOperator operator =
                    StudyOperator.start(server.dir, server.kubeconfig, 512, StudyOperator.webhookOption())) {
                print("Until it is ready", "%.1f s", secondsSince(start));
                await("the quotas", 100, () -> operator.isAlive() && server.quotaCount() == population.tenants());
                print("Until every quota is written", "%.1f s", secondsSince(start));
                await("the statuses", 100, () -> operator.isAlive() && server.statusCount() > population.tenants());
                print("Until every status is written", "%.1f s", secondsSince(start));

                WebhookCaller api = new WebhookCaller(server);
                fill(population, api);
                takeBack(population, api, server);
                print("Cycles", "%.0f, in %.1f s", operator.cycles(), operator.cycleSeconds());
                double seconds = secondsSince(start);
                double cpu = operator.cpuSeconds();
                int heap = operator.liveHeap();
                print("In all", "%.1f s, and %.1f s of the operator's processor time", seconds, cpu);
                print("Live heap", "%d MiB of 512, %.2f KiB for each pod", heap, 1024.0 * heap / population.pods());
                return new Cost(seconds, cpu, heap);
            }
        }
    }

    /** Each pod goes to a tenant of its own, so that most need a raise. */
    private static void fill(Population population, WebhookCaller api) {
        Queue<String> refused = new ConcurrentLinkedQueue<>();
        List<Item> pods = IntStream.range(0, population.sparePods())
                .mapToObj(i -> Population.pod(Population.namespaceOf(10 * i + 1), "late", "", i))
                .toList();
        long start = System.nanoTime();
        Requests.inParallel(pods, pod -> api.create(pod).ifPresent(refused::add));
        refused.stream().limit(3).forEach(System.err::println);
        print(
                "Pods that fill the pool",
                "%d of %d admitted at the first try, in %.1f s",
                pods.size() - refused.size(),
                pods.size(),
                secondsSince(start));
    }

    private static void takeBack(Population population, WebhookCaller api, StandInServer server) {
        List<Item> waiting = new ArrayList<>();
        for (int owner = 0; owner < population.tenants(); owner += Population.OWNER_EVERY) {
            for (int i = 0; i < Population.OWNER_CLAIM; i++) {
                waiting.add(Population.pod(Population.namespaceOf(owner), "back-" + i, "", i));
            }
        }
        int pods = waiting.size();
        long start = System.nanoTime();
        await("the owners' pods", 1000, () -> {
            waiting.removeIf(it -> api.create(it).isEmpty());
            return waiting.isEmpty();
        });
        print(
                "Pods within floors",
                "%d admitted after %d evictions, in %.1f s",
                pods,
                server.evictions.get(),
                secondsSince(start));
    }

    private static void onARealServer(Population population) throws IOException {
        try (StudyCluster cluster =
                new StudyCluster(population.namespaces().map(Item::name).toList(), 500)) {
            KubernetesClient admin = cluster.admin;
            Stream<Item> objects = Stream.of(
                            population.tenantResources(), population.nodeObjects(), population.podObjects(false))
                    .flatMap(it -> it);
            Requests.inParallel(
                    objects.toList(), it -> admin.resource(it.text("")).create());
            admin.resource(population.pool(EVICTING).text("")).create();
            describe(
                    population,
                    admin.raw("/api/v1/namespaces/kube-system/pods/agent-0").length());
            long start = System.nanoTime();
            try (StudyOperator operator = cluster.startOperator(160, StudyOperator.webhookOption())) {
                print("Until it is ready", "%.1f s", secondsSince(start));
                await("the statuses", 1000, () -> operator.statusWrites() > population.tenants());
                print(
                        "Until every status is written",
                        "%.1f s, after %.0f quota writes",
                        secondsSince(start),
                        operator.quotaWrites());
                print("Most heap after a collection", "%d MiB of 160", operator.peakHeap());
                print("Live heap", "%d MiB", operator.liveHeap());
            }
        }
    }

    private static void describe(Population population, int bytesOfAPod) {
        print(
                "Cluster",
                "%d tenants, %d nodes, %d pods of %d bytes",
                population.tenants(),
                population.nodes(),
                population.pods(),
                bytesOfAPod);
    }
}
