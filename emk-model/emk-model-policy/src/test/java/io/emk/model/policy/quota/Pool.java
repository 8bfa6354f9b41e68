package io.emk.model.policy.quota;

import io.emk.model.types.Quantities;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A pool for scenarios. A bare amount is CPU. Scores are equal unless the settings say otherwise. */
final class Pool {
    final QuotaSettings.Builder settings =
            QuotaSettings.builder().scoring(Scoring.of(List.of(ScoringCriterion.of("qos", 1))));
    final Map<String, Tenant> tenants = new TreeMap<>();
    final Map<String, TenantObservation> seen = new TreeMap<>();
    Resources capacity;
    Instant now = Instant.parse("2026-01-01T00:00:00Z");
    QuotaState state = QuotaState.EMPTY;
    boolean webhook;
    private String current;

    Pool(String capacity) {
        this.capacity = amounts(capacity);
    }

    static Resources amounts(String text) {
        return Resources.parse(text.contains("=") ? text : "cpu=" + text);
    }

    static String idOf(String namespace) {
        return namespace.substring("tenant-".length());
    }

    Resources quotaOf(String id) {
        return seen.get(id).quota().orElseThrow();
    }

    /** Adds the tenant if it is new; the calls that follow are about it. */
    Pool tenant(String id) {
        current = id;
        tenants.putIfAbsent(id, Tenant.builder(id).build());
        seen.putIfAbsent(id, TenantObservation.IDLE);
        return this;
    }

    Pool declare(Consumer<Tenant.Builder> change) {
        Tenant.Builder builder = tenants.get(current).toBuilder();
        change.accept(builder);
        tenants.put(current, builder.build());
        return this;
    }

    Pool observe(Consumer<TenantObservation.Builder> change) {
        TenantObservation.Builder builder = seen.get(current).toBuilder();
        change.accept(builder);
        seen.put(current, builder.build());
        return this;
    }

    Pool with(Consumer<QuotaSettings.Builder> change) {
        change.accept(settings);
        return this;
    }

    Pool requests(String amounts) {
        return declare(tenant -> tenant.requests(amounts(amounts)));
    }

    Pool min(String amounts) {
        return declare(tenant -> tenant.min(amounts(amounts)));
    }

    Pool max(String amounts) {
        return declare(tenant -> tenant.max(amounts(amounts)));
    }

    Pool weight(double weight) {
        return declare(tenant -> tenant.weight(weight));
    }

    Pool parent(String parent) {
        return declare(tenant -> tenant.parent(parent));
    }

    Pool uses(String amounts) {
        return observe(tenant -> tenant.used(amounts(amounts)));
    }

    Pool quota(String amounts) {
        return observe(tenant -> tenant.quota(amounts(amounts)));
    }

    Pool blocked(String each, int count) {
        return observe(tenant -> tenant.blocked(amounts(each), count));
    }

    Pool after(Duration time) {
        now = now.plus(time);
        return this;
    }

    QuotaSnapshot snapshot() {
        QuotaSnapshot.Builder snapshot = QuotaSnapshot.builder(now, capacity).raisesOnAdmission(webhook);
        tenants.forEach((id, tenant) -> snapshot.add(tenant, seen.get(id)));
        return snapshot.build();
    }

    QuotaPlan plan() {
        return new QuotaPlanner(settings.build()).plan(snapshot(), state);
    }

    /** Plans, keeps the state, and puts every change in force. */
    QuotaPlan cycle() {
        QuotaPlan plan = plan();
        state = plan.state();
        for (QuotaChange change : plan.changes()) {
            tenant(change.tenant().id())
                    .observe(tenant -> tenant.quota(change.after()).enforced(change.after()));
        }
        return plan;
    }

    /** Returns the targets of the first resource, in id order. */
    List<String> targets() {
        String resource = capacity.names().get(0);
        return plan().tenants().stream()
                .map(tenant -> Quantities.format(resource, tenant.target().get(resource)))
                .toList();
    }
}
