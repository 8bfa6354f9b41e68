package io.emk.adapters.operator.quota;

import io.emk.adapters.kubernetes.quota.EmkResource;
import io.emk.adapters.kubernetes.quota.PoolMember;
import io.emk.adapters.kubernetes.quota.QuotaCycle;
import io.emk.adapters.kubernetes.quota.QuotaReading;
import io.emk.adapters.kubernetes.quota.TenantResource;
import io.emk.adapters.spec.internal.InlineTenant;
import io.emk.adapters.spec.internal.TenantSpec;
import io.emk.model.policy.quota.QuotaSettings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A cycle of an {@code EMK} resource. Statuses and meters are both drawn from it. */
record Cycle(
        EmkResource pool,
        QuotaCycle quotas,
        Map<String, InlineTenant> inline,
        Fences.Report fences,
        List<QuotaReading.Finding> findings) {
    /** The fences and the findings are yet to be filled in. */
    static Cycle of(EmkResource pool, QuotaCycle quotas) {
        Map<String, InlineTenant> inline = new HashMap<>();
        Objects.requireNonNullElse(pool.getSpec().tenants, List.<InlineTenant>of())
                .forEach(it -> inline.put(it.id, it));
        return new Cycle(pool, quotas, inline, Fences.Report.empty(), new ArrayList<>());
    }

    QuotaReading reading() {
        return quotas.reading();
    }

    boolean evicts() {
        return reading().settings().reclaim() == QuotaSettings.Reclaim.EVICT;
    }

    Instant now() {
        return quotas.plan().snapshot().now();
    }

    TenantSpec.@Nullable Isolation isolation(PoolMember member) {
        TenantSpec spec = member.resource()
                .map(TenantResource::getSpec)
                .orElse(inline.containsKey(member.id()) ? inline.get(member.id()) : pool.getSpec().tenantDefaults);
        return spec == null ? null : spec.isolation;
    }

    /** Returns whether a quota is written for the member. If not, its quota is the plan's target. */
    boolean writesQuotaOf(PoolMember member) {
        return pool.enforces() && !member.isGroup();
    }

    boolean isInFlux(PoolMember member) {
        return quotas.isInFlux(member)
                || (!fences.pending().isEmpty()
                        && member.tenant().namespaces().stream().anyMatch(fences.pending()::contains));
    }

    long pendingChanges() {
        return Math.max(quotas.pendingChanges(), fences.pending().size());
    }
}
