package io.emk.model.policy.quota;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.policy.quota.QuotaPlan.Eviction;
import io.emk.model.policy.quota.QuotaSettings.Reclaim;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import io.emk.model.types.tenant.TenantObservation.BlockedPods;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks what a pool promises, and the rules of taking back, against a {@link Cluster} as it runs. */
final class Promises implements Cluster.Watcher {
    private final Cluster cluster;
    private final QuotaSettings settings;
    private final List<Instant> evictionTimes = new ArrayList<>();
    // What each tenant's services used within its share: at the last plan, and before each plan by that plan's time.
    private final Map<String, Resources> lastService = new HashMap<>();
    private final Map<String, NavigableMap<Instant, Resources>> serviceSince = new HashMap<>();
    private Resources lastCapacity = Resources.NONE;

    Promises(Cluster cluster) {
        this.cluster = cluster;
        settings = cluster.settings.build();
    }

    private List<String> resources() {
        return cluster.capacity.names();
    }

    private List<TenantQuota> leaves() {
        return cluster.plan.tenants().stream()
                .filter(tenant -> !tenant.isGroup())
                .toList();
    }

    private boolean floorsFit(String resource) {
        long frozen = cluster.frozen.stream()
                .mapToLong(id -> cluster.quotas.get(id).max(cluster.used(id)).get(resource))
                .sum();
        return isFlat()
                && frozen
                                + leaves().stream()
                                        .mapToLong(
                                                tenant -> tenant.tenant().min().get(resource))
                                        .sum()
                        <= cluster.capacity.get(resource);
    }

    private boolean isFlat() {
        return cluster.plan.tenants().stream()
                .allMatch(tenant -> tenant.tenant().parent().isEmpty());
    }

    @Override
    public void written(QuotaChange change, Resources heldBefore) {
        String id = change.tenant().id();
        assertThat(cluster.frozen).as("5: a mistake leaves the quota as it is").doesNotContain(id);
        for (String resource : resources()) {
            assertThat(cluster.held().get(resource))
                    .as("1: no overcommit by %s", change)
                    .isLessThanOrEqualTo(Math.max(cluster.capacity.get(resource), heldBefore.get(resource)));
            long before = change.before().orElse(Resources.NONE).get(resource);
            long after = change.after().get(resource);
            if (settings.reclaim() != Reclaim.EVICT && floorsFit(resource)) {
                assertThat(after)
                        .as("4: no floor is cut by %s", change)
                        .isGreaterThanOrEqualTo(
                                Math.min(before, change.tenant().min().get(resource)));
            }
            if (settings.reclaim() == Reclaim.HOLD) {
                assertThat(after)
                        .as("Hold keeps use, in %s", change)
                        .isGreaterThanOrEqualTo(
                                Math.min(before, cluster.used(id).get(resource)));
            }
            for (Resources service : serviceSince
                    .get(id)
                    .tailMap(cluster.now.minus(settings.holdDown()), false)
                    .values()) {
                assertThat(isPlain() ? after : Long.MAX_VALUE)
                        .as("3: a service keeps its room, in %s", change)
                        .isGreaterThanOrEqualTo(Math.min(before, service.get(resource)));
            }
        }
    }

    @Override
    public void planned(QuotaPlan plan) {
        if (!cluster.capacity.equals(lastCapacity)) {
            serviceSince.clear();
            lastService.clear();
        }
        lastCapacity = cluster.capacity;
        for (TenantQuota tenant : leaves()) {
            TenantObservation seen = tenant.observation();
            // What was last seen of a service counts from the plan that sees it fall, until it is back.
            NavigableMap<Instant, Resources> falls =
                    serviceSince.computeIfAbsent(tenant.id(), unused -> new TreeMap<>());
            falls.put(cluster.now, lastService.getOrDefault(tenant.id(), Resources.NONE));
            falls.replaceAll((time, level) -> level.withAmounts(level.names().stream()
                    .mapToLong(name -> seen.used().get(name) < level.get(name) ? level.get(name) : 0)
                    .toArray()));
            lastService.put(
                    tenant.id(),
                    isSurelyWithinItsShare(tenant)
                            ? seen.used().minus(seen.batch()).minus(seen.surgeInUse())
                            : Resources.NONE);
        }
    }

    /** Nobody with demand outweighs it, so it is due at least an equal part, whatever is set aside for a rolling update. */
    private boolean isSurelyWithinItsShare(TenantQuota tenant) {
        List<TenantQuota> rivals = leaves().stream()
                .filter(other -> cluster.workloadsOf(other.id()).findAny().isPresent())
                .toList();
        boolean heaviest = rivals.stream()
                .allMatch(other -> other.tenant().weight() <= tenant.tenant().weight()
                        && other.tenant().priority() <= tenant.tenant().priority());
        Resources reserve = cluster.workloads.stream().map(Workload::surgePod).reduce(Resources.NONE, Resources::max);
        return isPlain()
                && heaviest
                && tenant.observation()
                        .used()
                        .times(rivals.size())
                        .plus(reserve)
                        .fitsIn(cluster.capacity);
    }

    private boolean isPlain() {
        return isFlat()
                && cluster.frozen.isEmpty()
                && cluster.tenants.values().stream()
                        .allMatch(
                                tenant -> tenant.min().isEmpty() && tenant.max().isEmpty());
    }

    @Override
    public void admitted(Workload workload) {
        // Promise 3 lets an update have one pod more for a while, whatever its tenant's share.
        boolean isSurge = workload.isRolling() && workload.alive() == workload.replicas;
        if (settings.reclaim() == Reclaim.HOLD || cluster.frozen.contains(workload.tenant) || isSurge) {
            return;
        }
        TenantQuota own = cluster.plan.tenant(workload.tenant);
        // A quota cannot keep the room that an update is swapping its pods in from the tenant's other pods.
        TenantObservation seen = own.observation();
        boolean isUpdating =
                seen.rolloutPod().get("cpu") > 0 || seen.replacing().isPresent();
        if (isUpdating
                && cluster.used(own.id())
                        .fitsIn(seen.used()
                                .minus(seen.surgeInUse())
                                .plus(seen.rolloutPod().max(seen.surgeInUse())))) {
            return;
        }
        for (String resource : resources()) {
            if (cluster.used(workload.tenant).get(resource) > own.share().get(resource)
                    && own.observation().used().get(resource) > own.share().get(resource)
                    && !othersHaveFreedWhatIsLacking(own, resource)) {
                assertThat(leaves())
                        .as(
                                "4: %s is above its share of %s, and gets a pod while another is blocked below its own",
                                own.id(), resource)
                        .noneMatch(other -> !other.observation().blocked().isEmpty()
                                && !other.observation().frozen()
                                && other.target().get(resource) < other.share().get(resource));
            }
        }
    }

    /** Since the plan, so much may have ended that every share can be had and room is still left, which promise 2 hands out. */
    private boolean othersHaveFreedWhatIsLacking(TenantQuota own, String resource) {
        long freed = 0;
        long lacking = 0;
        for (TenantQuota other : leaves()) {
            if (!other.id().equals(own.id())) {
                freed += Math.max(
                        0,
                        other.observation().used().get(resource)
                                - cluster.used(other.id()).get(resource));
                lacking +=
                        Math.max(0, other.share().get(resource) - other.target().get(resource));
            }
        }
        return freed >= lacking;
    }

    @Override
    public void evicting(QuotaPlan plan) {
        List<Eviction> evictions = plan.evictions();
        assertThat(settings.reclaim() == Reclaim.EVICT || evictions.isEmpty()).isTrue();
        evictions.forEach(each -> evictionTimes.add(cluster.now));
        evictionTimes.removeIf(time -> !time.isAfter(cluster.now.minusSeconds(60)));
        assertThat(evictionTimes)
                .as("the pace")
                .hasSizeLessThanOrEqualTo(settings.takeBack().perMinute());
        for (Eviction eviction : evictions) {
            TenantQuota victim = plan.tenant(eviction.tenant().id());
            TenantQuota claimant = plan.tenant(eviction.claimant());
            TenantObservation waiting = claimant.observation();
            assertThat(Stream.concat(
                            waiting.blocked().stream().map(BlockedPods::each),
                            Stream.of(waiting.rolloutPod()).filter(pod -> !pod.isEmpty())))
                    .as("only a blocked pod within its share justifies %s", eviction)
                    .anyMatch(pod -> waiting.used().plus(pod).fitsIn(claimant.share()));
            assertThat(resources())
                    .as("above its share, with its quota fallen first: %s", eviction)
                    .anyMatch(name -> victim.observation().used().get(name)
                                    > victim.share().get(name)
                            && cluster.quotas.get(victim.id()).get(name)
                                    <= victim.share().get(name));
            assertThat(eviction.pod().goneBy()).as("leaving already").isEmpty();
            assertThat(cluster.frozen).doesNotContain(victim.id(), claimant.id());
            if (claimant.tenant().min().isEmpty()) {
                assertThat(eviction.pod().started())
                        .as("young pods are spared")
                        .isBeforeOrEqualTo(cluster.now.minus(settings.takeBack().minRuntime()));
            }
            victim.tenant()
                    .parent()
                    .filter(group -> !claimant.tenant().parent().equals(Optional.of(group)))
                    .ifPresent(group -> {
                        Resources used = leaves().stream()
                                .filter(each -> each.tenant().parent().equals(Optional.of(group)))
                                .map(each -> each.observation().used())
                                .reduce(Resources.NONE, Resources::plus);
                        assertThat(used.fitsIn(plan.tenant(group).share()))
                                .as("a group within its share gives nothing to an outsider: %s", eviction)
                                .isFalse();
                    });
        }
        for (Workload workload : cluster.workloads) {
            if (workload.mayDisrupt != null) {
                assertThat(evictions.stream()
                                .filter(each -> each.pod().budgets().contains(workload.name)))
                        .as("the budget")
                        .hasSizeLessThanOrEqualTo(workload.disruptionsAllowed());
            }
        }
    }

    /** With demand unchanged, evictions and writes stop, and no pod is left waiting beside room that nobody has a claim on. */
    void checkThatItComesToRest() {
        cluster.run(Duration.ofSeconds(30));
        int earlier = cluster.evicted.size();
        cluster.run(Duration.ofMinutes(3));
        IntStream.range(0, 60).forEach(unused -> cluster.round(Duration.ofMinutes(1)));
        Set<String> ways = cluster.evicted.stream()
                .skip(earlier)
                .map(each -> each.tenant().id() + each.claimant())
                .collect(Collectors.toSet());
        assertThat(ways)
                .as("evictions never run both ways")
                .noneMatch(way -> ways.contains(new StringBuilder(way).reverse().toString()));
        int atRest = cluster.evicted.size();
        IntStream.range(0, 10).forEach(unused -> cluster.round(Duration.ofMinutes(11)));
        assertThat(cluster.evicted).as("evictions stop").hasSize(atRest);

        Resources claimed = cluster.workloads.stream().map(Workload::surgePod).reduce(Resources.NONE, Resources::max);
        for (TenantQuota tenant : leaves()) {
            claimed = claimed.plus(cluster.used(tenant.id()).max(tenant.share()));
        }
        for (Workload workload : cluster.workloads) {
            if (workload.lacks() > 0 && !isAtACeiling(workload)) {
                assertThat(claimed.plus(workload.pod).fitsIn(cluster.capacity))
                        .as("2: %s of %s is refused while there is room", workload.name, workload.tenant)
                        .isFalse();
            }
        }
    }

    /** While Jobs replace each of their pods at once, an update finishes, unless the plan says that there can be no room for it. */
    void checkThatUpdatesFinish() {
        cluster.workloads.forEach(workload -> workload.version++);
        for (int round = 0; round < 100 && cluster.workloads.stream().anyMatch(Workload::isRolling); round++) {
            cluster.round(Duration.ofSeconds(10));
            cluster.workloads.stream().filter(workload -> workload.batch).forEach(job -> {
                job.end(1);
                cluster.control(job);
            });
        }
        for (Workload workload : cluster.workloads) {
            boolean lacksOtherPods = cluster.workloadsOf(workload.tenant).anyMatch(own -> own.missing() > 0);
            if (workload.isRolling() && !lacksOtherPods) {
                assertThat(cluster.plan.warnings())
                        .as("3: the update of %s of %s finishes", workload.name, workload.tenant)
                        .anyMatch(warning ->
                                warning.matches(".*(rolling update is stuck|floor .min. is not met) for .*"));
            }
        }
    }

    private boolean isAtACeiling(Workload workload) {
        Tenant tenant = cluster.tenants.get(workload.tenant);
        long pod = workload.pod.get("cpu");
        return cluster.used(tenant.id()).get("cpu") + pod > tenant.max().getOrDefault("cpu", Long.MAX_VALUE)
                || tenant.parent()
                        .filter(group -> pod
                                        + leaves().stream()
                                                .filter(each ->
                                                        each.tenant().parent().equals(Optional.of(group)))
                                                .mapToLong(each -> cluster.used(each.id())
                                                        .max(each.share())
                                                        .get("cpu"))
                                                .sum()
                                > cluster.tenants.get(group).max().getOrDefault("cpu", Long.MAX_VALUE))
                        .isPresent();
    }
}
