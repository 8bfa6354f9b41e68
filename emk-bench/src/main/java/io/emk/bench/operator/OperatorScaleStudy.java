package io.emk.bench.operator;

import static io.emk.bench.operator.StudyCluster.await;
import static io.emk.bench.operator.StudyCluster.secondsSince;
import static io.emk.bench.operator.StudyOperator.print;

import io.emk.adapters.cli.operator.ClusterOption;
import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Conditions;
import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.internal.EmkStatus;
import io.emk.adapters.kubernetes.internal.Patches;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.quota.EmkResource;
import io.emk.adapters.kubernetes.quota.TenantResource;
import io.emk.adapters.spec.Mode;
import io.emk.adapters.spec.internal.Figure;
import io.emk.adapters.spec.internal.LabelSelector;
import io.emk.adapters.spec.internal.Quantity;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.ResourceQuotaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * {@code emk-bench/run operator-scale [TENANTS [QPS]]}: how long the operator takes to bring a pool to its quotas,
 * against plain writes of the same objects, and whether it then rests.
 *
 * <p>Each side gets a fresh control plane, and is timed until every {@code status.hard} is filled. QPS is the controller
 * manager's request limit. At its default of 20 that limit sets both times, so the study's default is 500.
 */
public final class OperatorScaleStudy {
    private static final int IDLE_CYCLES = 5;
    private static final double TARGET_RATIO = 1.5;

    private final List<TenantResource> tenants = new ArrayList<>();
    private final EmkResource pool = new EmkResource();
    private final int qps;
    private List<ResourceQuota> quotas = List.of();
    private long idleWrites;

    private OperatorScaleStudy(int count, int qps) {
        this.qps = qps;
        Random random = new Random(1);
        for (int i = 0; i < count; i++) {
            TenantResource tenant = new TenantResource();
            tenant.setMetadata(new ObjectMetaBuilder().withName("t" + i).build());
            tenant.getSpec().requests = Quantity.of(
                    Resources.parse("cpu=%d,memory=%dGi".formatted(1 + random.nextInt(16), 1 + random.nextInt(64))));
            tenant.getSpec().priority = Figure.of(random.nextInt(11));
            tenants.add(tenant);
        }
        pool.setMetadata(new ObjectMetaBuilder().withName("main").build());
        pool.getSpec().mode = Mode.ENFORCE;
        pool.getSpec().tenantSelector = new LabelSelector();
        // About 60% of what the tenants request.
        pool.getSpec().capacity =
                Quantity.of(Resources.parse("cpu=5,memory=20Gi").times(count));
    }

    /** Prints the figures, and exits with 1 if a target is missed. */
    public static void main(String[] args) throws IOException {
        int count = args.length > 0 ? Integer.parseInt(args[0]) : 2000;
        int qps = args.length > 1 ? Integer.parseInt(args[1]) : 500;
        OperatorScaleStudy study = new OperatorScaleStudy(count, qps);
        print("Tenants", "%d (controller manager at %d requests a second)", count, qps);
        double ratio = study.withOperator() / study.withPlainWrites();
        print("Ratio", "%.2f (target: at most %.1f)", ratio, TARGET_RATIO);
        System.exit(ratio <= TARGET_RATIO && study.idleWrites == 0 ? 0 : 1);
    }

    private double withOperator() throws IOException {
        try (StudyCluster cluster = new StudyCluster(namespaces(), qps)) {
            KubernetesClient admin = cluster.admin;
            Requests.inParallel(tenants, tenant -> admin.resource(tenant).create());
            try (StudyOperator operator = cluster.startOperator(512, "--quotas-period=2s")) {
                long start = System.nanoTime();
                double seconds =
                        secondsUntilFilled(admin, () -> admin.resource(pool).create());
                print("EMK, until status.hard is filled", "%.1f s", seconds);
                await("the statuses", 1000, () -> operator.statusWrites() > tenants.size() && allReady(admin));
                print("EMK, until every status is Ready", "%.0f s", secondsSince(start));
                print("Quota writes", "%.0f", operator.quotaWrites());
                print("Status writes", "%.0f", operator.statusWrites());
                watchIdleCycles(admin, operator);
                print("Most heap after a collection", "%d MiB of 512", operator.peakHeap());
                quotas = admin.resourceQuotas().inAnyNamespace().list().getItems();
                return seconds;
            }
        }
    }

    /** Applies the operator's own quotas as it does: as its service account, eight at a time. */
    private double withPlainWrites() throws IOException {
        try (StudyCluster cluster = new StudyCluster(namespaces(), qps);
                KubernetesClient writer = ClusterOption.connect(cluster.operatorKubeconfig)) {
            EmkResource owner = cluster.admin.resource(pool).create();
            List<ResourceQuota> copies = quotas.stream()
                    .map(quota -> new ResourceQuotaBuilder()
                            .withNewMetadataLike(owner.metadataOfOwned(
                                    quota.getMetadata().getNamespace(),
                                    quota.getMetadata().getName()))
                            .withAnnotations(quota.getMetadata().getAnnotations())
                            .endMetadata()
                            .withSpec(quota.getSpec())
                            .build())
                    .toList();
            double seconds = secondsUntilFilled(
                    cluster.admin, () -> Requests.inParallel(copies, it -> Patches.apply(writer, it, EmkApi.MANAGER)));
            print("Plain writes, until status.hard is filled", "%.1f s", seconds);
            return seconds;
        }
    }

    private double secondsUntilFilled(KubernetesClient admin, Runnable cause) {
        try (Informers informers = new Informers(admin)) {
            informers.of(ResourceQuota.class);
            long start = System.nanoTime();
            cause.run();
            await("status.hard", 100, () -> {
                List<ResourceQuota> seen = informers.list(ResourceQuota.class);
                return seen.size() == tenants.size() && seen.stream().allMatch(OperatorScaleStudy::isFilled);
            });
            return secondsSince(start);
        }
    }

    private static boolean isFilled(ResourceQuota quota) {
        return quota.getStatus() != null
                && quota.getSpec().getHard().equals(quota.getStatus().getHard());
    }

    private boolean allReady(KubernetesClient admin) {
        EmkStatus status = admin.resource(pool).require().getStatus();
        return status != null
                && Conditions.isTrue(status.conditions, Conditions.READY)
                && admin.resources(TenantResource.class).list().getItems().stream()
                        .allMatch(it -> it.getStatus() != null
                                && Conditions.isTrue(it.getStatus().conditions, Conditions.READY));
    }

    /** Counts by the API server's versions as well as by the operator's meters, and reports the larger. */
    private void watchIdleCycles(KubernetesClient admin, StudyOperator operator) {
        Map<String, String> before = versions(admin);
        double writes = writes(operator);
        double cycles = operator.cycles();
        double seconds = operator.cycleSeconds();
        // One more, as a cycle may be under way.
        await("idle cycles", 1000, () -> operator.cycles() > cycles + IDLE_CYCLES);
        double ran = operator.cycles() - cycles;
        double took = operator.cycleSeconds() - seconds;
        Map<String, String> changed = versions(admin);
        changed.entrySet().removeAll(before.entrySet());
        idleWrites = Math.max(changed.size(), Math.round(writes(operator) - writes));
        print("Writes in idle cycles", "%d in %.0f cycles of %.0f ms", idleWrites, ran, 1000 * took / ran);
    }

    private static double writes(StudyOperator operator) {
        return operator.quotaWrites() + operator.statusWrites();
    }

    private static Map<String, String> versions(KubernetesClient admin) {
        Map<String, String> versions = new HashMap<>();
        for (Class<? extends HasMetadata> kind :
                List.of(ResourceQuota.class, TenantResource.class, EmkResource.class)) {
            for (HasMetadata object :
                    admin.resources(kind).inAnyNamespace().list().getItems()) {
                versions.put(object.getMetadata().getUid(), object.getMetadata().getResourceVersion());
            }
        }
        return versions;
    }

    private List<String> namespaces() {
        return tenants.stream()
                .map(it -> "tenant-" + it.getMetadata().getName())
                .toList();
    }
}
