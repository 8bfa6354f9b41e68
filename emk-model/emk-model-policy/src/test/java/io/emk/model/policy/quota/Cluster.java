package io.emk.model.policy.quota;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.policy.quota.QuotaPlan.Eviction;
import io.emk.model.policy.quota.QuotaPlan.QuotaAdmission;
import io.emk.model.policy.quota.QuotaPlan.QuotaAdmission.Blocked;
import io.emk.model.policy.quota.QuotaPlan.QuotaAdmission.Raise;
import io.emk.model.types.Quantities;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A cluster for tests: quotas that refuse pods, controllers that replace them, and the real planner. A bare amount is
 * CPU. Scores are equal unless the settings say otherwise.
 */
final class Cluster {
    /** Is told of each thing that the planner or the webhook does. */
    interface Watcher {
        default void planned(QuotaPlan plan) {}

        default void written(QuotaChange change, Resources heldBefore) {}

        default void evicting(QuotaPlan plan) {}

        default void admitted(Workload workload) {}
    }

    final QuotaSettings.Builder settings =
            QuotaSettings.builder().scoring(Scoring.of(List.of(ScoringCriterion.of("qos", 1))));
    final Map<String, Tenant> tenants = new TreeMap<>();
    final Map<String, Resources> quotas = new HashMap<>();
    /** Tenants whose spec is faulty or whose quota cannot be written. */
    final Set<String> frozen = new HashSet<>();

    final List<Workload> workloads = new ArrayList<>();
    final List<Eviction> evicted = new ArrayList<>();
    Resources capacity;
    Instant now = Instant.parse("2026-01-01T00:00:00Z");
    QuotaState state = QuotaState.EMPTY;
    QuotaPlan plan;
    boolean webhook;
    Duration grace = Duration.ZERO;
    Watcher watcher = new Watcher() {};
    private QuotaAdmission admission;
    private int podsMade;

    Cluster(String capacity) {
        this.capacity = Pool.amounts(capacity);
    }

    Cluster tenant(String id, Consumer<Tenant.Builder> change) {
        Tenant.Builder builder = tenants.getOrDefault(id, Tenant.builder(id).build()).toBuilder();
        change.accept(builder);
        tenants.put(id, builder.build());
        return this;
    }

    /** Adds a workload whose pods have yet to be made. */
    Workload wants(String tenant, int replicas, String pod) {
        tenant(tenant, unchanged -> {});
        workloads.add(new Workload(tenant, "w" + workloads.size(), Pool.amounts(pod), replicas));
        return workloads.get(workloads.size() - 1);
    }

    /** Adds a workload whose pods run already, and are an hour old. */
    Workload runs(String tenant, int replicas, String pod) {
        Workload workload = wants(tenant, replicas, pod);
        IntStream.range(0, replicas)
                .forEach(unused -> start(workload, now.minusSeconds(3600).plusMillis(podsMade)));
        return workload;
    }

    private void start(Workload workload, Instant at) {
        workload.pods.add(new Workload.Pod(workload.name + "-" + podsMade++, at, workload.version));
    }

    Stream<Workload> workloadsOf(String tenant) {
        return workloads.stream().filter(workload -> workload.tenant.equals(tenant));
    }

    Resources used(String tenant) {
        return workloadsOf(tenant).map(Workload::used).reduce(Resources.NONE, Resources::plus);
    }

    /** Returns the sum of the larger of each quota and its use. */
    Resources held() {
        return tenants.keySet().stream()
                .map(id -> used(id).max(quotas.getOrDefault(id, Resources.NONE)))
                .reduce(Resources.NONE, Resources::plus);
    }

    /** Returns how much of a resource each tenant that has no children uses, in id order. */
    String use(String resource) {
        return tenants.keySet().stream()
                .filter(id -> !plan.tenant(id).isGroup())
                .map(id -> Quantities.format(resource, used(id).get(resource)))
                .collect(Collectors.joining(" "));
    }

    /** Lets time pass, with a round of the planner and the controllers every ten seconds. */
    Cluster run(Duration time) {
        for (Instant end = now.plus(time); now.isBefore(end); ) {
            round(Duration.ofSeconds(10));
        }
        return this;
    }

    /** The planner goes first, as when it hears of a freed pod before the pod's controller has replaced it. */
    void round(Duration length) {
        workloads.forEach(workload -> workload.pods.removeIf(pod -> pod.goneBy != null && !now.isBefore(pod.goneBy)));
        cycle();
        workloads.forEach(this::control);
        now = now.plus(length);
    }

    void cycle() {
        QuotaSnapshot.Builder snapshot = QuotaSnapshot.builder(now, capacity).raisesOnAdmission(webhook);
        tenants.forEach((id, tenant) -> snapshot.add(tenant, observe(id)));
        plan = new QuotaPlanner(settings.build()).plan(snapshot.build(), state);
        admission = webhook ? plan.admission() : null;
        watcher.planned(plan);
        plan.changes().forEach(this::write);
        watcher.evicting(plan);
        state = plan.stateAfterEvicting(plan.evictions().size());
        for (Eviction eviction : plan.evictions()) {
            evicted.add(eviction);
            workloads.forEach(workload -> workload.pods.stream()
                    .filter(pod -> pod.name.equals(eviction.pod().name()))
                    .forEach(pod -> pod.goneBy = now.plus(grace)));
        }
    }

    private void write(QuotaChange change) {
        Resources before = held();
        quotas.put(change.tenant().id(), change.after());
        tell(change.tenant().id());
        watcher.written(change, before);
    }

    private void tell(String tenant) {
        if (admission != null && quotas.containsKey(tenant)) {
            admission.observe(tenants.get(tenant).namespace(), quotas.get(tenant), used(tenant));
        }
    }

    void control(Workload workload) {
        workload.retire();
        while (workload.lacks() > 0 && admit(workload)) {
            watcher.admitted(workload);
            start(workload, now);
            tell(workload.tenant);
        }
        workload.refused = workload.lacks() > 0;
        if (!workload.isRolling() && workload.missing() == 0) {
            workload.finishedVersion = workload.version;
        }
    }

    private boolean admit(Workload workload) {
        if (admission != null) {
            tenants.keySet().forEach(this::tell);
            QuotaAdmission.Decision decision =
                    admission.decide(tenants.get(workload.tenant).namespace(), workload.pod);
            if (decision instanceof Raise raise) {
                raise.changes().forEach(this::write);
                assertThat(fitsQuota(workload)).as("fits after %s", raise).isTrue();
            }
            assertThat(decision instanceof Blocked && fitsQuota(workload)).isFalse();
        }
        return fitsQuota(workload);
    }

    private boolean fitsQuota(Workload workload) {
        Resources quota = quotas.get(workload.tenant);
        Resources after = used(workload.tenant).plus(workload.pod);
        return quota != null
                && quota.names().stream()
                        .allMatch(name -> workload.pod.get(name) == 0 || after.get(name) <= quota.get(name));
    }

    private TenantObservation observe(String tenant) {
        List<Workload> own = workloadsOf(tenant).toList();
        Function<Function<Workload, Resources>, Resources> sum =
                part -> own.stream().map(part).reduce(Resources.NONE, Resources::plus);
        Function<Function<Workload, Resources>, Resources> most =
                part -> own.stream().map(part).reduce(Resources.NONE, Resources::max);
        TenantObservation.Builder seen = TenantObservation.builder()
                .used(used(tenant))
                .frozen(frozen.contains(tenant))
                .batch(sum.apply(each -> each.batch ? each.used() : Resources.NONE))
                .expected(
                        sum.apply(each -> each.refused || each.batch ? Resources.NONE : each.pod.times(each.missing())))
                .surgePod(most.apply(Workload::surgePod))
                .rollingOut(
                        most.apply(each -> each.isRolling() ? each.surgePod() : Resources.NONE),
                        sum.apply(Workload::surgeInUse))
                .pods(
                        own.stream().flatMap(Workload::runningPods).toList(),
                        own.stream()
                                .filter(each -> each.mayDisrupt != null)
                                .collect(Collectors.toMap(each -> each.name, Workload::disruptionsAllowed)));
        own.stream()
                .filter(each -> (each.refused || each.batch) && each.missing() > 0)
                .forEach(each -> seen.blocked(each.pod, each.missing()));
        own.stream()
                .flatMap(each -> each.replacing().stream())
                .reduce(Resources::plus)
                .ifPresent(seen::replacing);
        return (quotas.containsKey(tenant) ? seen.quota(quotas.get(tenant)) : seen).build();
    }
}
