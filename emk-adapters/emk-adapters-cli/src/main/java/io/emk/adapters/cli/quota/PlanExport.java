package io.emk.adapters.cli.quota;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.emk.adapters.cli.console.Console;
import io.emk.adapters.files.internal.report.Table;
import io.emk.model.policy.quota.QuotaExplanation;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.TenantQuota;
import io.emk.model.types.Quantities;
import io.emk.topsis.Topsis;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A plan for programs, in id order and with exact quantities. Parents stand apart, so that quotas can be summed. */
final class PlanExport {
    private PlanExport() {}

    static ObjectNode json(QuotaPlan plan, Optional<QuotaExplanation> explanation) {
        ObjectNode result = Console.json()
                .put("kernel", Topsis.kernel().name())
                .putPOJO("capacity", plan.snapshot().capacity().toQuantities())
                .putPOJO("tenants", entries(plan, false))
                .putPOJO("parents", entries(plan, true))
                .putPOJO("evictions", PlanView.evictions(plan));
        explanation.ifPresent(it -> result.putPOJO("explanation", it.lines()));
        return result;
    }

    static Table<PlanView.Row> csv(QuotaPlan plan) {
        Table<PlanView.Row> table = PlanView.Row.table(PlanView.leaves(plan))
                .field("id", it -> it.quota().id())
                .field("namespace", it -> String.join(" ", it.quota().tenant().namespaces()))
                .field("score", it -> it.quota().score())
                .field("rank", it -> it.quota().rank());
        List<String> resources = plan.tenants().get(0).target().names();
        resources.forEach(name -> table.field(
                "quota." + name, it -> Quantities.format(name, it.target().get(name))));
        resources.forEach(
                name -> table.field("boundBy." + name, it -> it.boundBy().get(name)));
        Map<String, String> evicted = plan.evictions().stream()
                .collect(Collectors.groupingBy(
                        it -> it.tenant().id(),
                        Collectors.mapping(it -> it.namespace() + "/" + it.pod().name(), Collectors.joining(" "))));
        return evicted.isEmpty()
                ? table
                : table.field("evicted", it -> evicted.get(it.quota().id()));
    }

    private static Iterable<Map<String, Object>> entries(QuotaPlan plan, boolean parents) {
        return () -> plan.tenants().stream()
                .filter(quota -> quota.isGroup() == parents)
                .map(PlanExport::entry)
                .iterator();
    }

    private static Map<String, Object> entry(TenantQuota quota) {
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put("id", quota.id());
        quota.tenant().parent().ifPresent(parent -> entry.put("parent", parent));
        entry.put("score", quota.score());
        if (!quota.isGroup()) {
            entry.put("rank", quota.rank());
            entry.put("namespace", quota.tenant().namespace());
            entry.put("namespaces", quota.tenant().namespaces());
            entry.put("used", quota.observation().used().toQuantities());
            entry.put("requests", quota.tenant().requests().toQuantities());
        }
        entry.put("quota", quota.target().toQuantities());
        List<TenantQuota.QuotaReason> reasons = quota.reasons();
        entry.put("boundBy", PlanView.Row.bounds(reasons));
        entry.put("reasons", reasons.stream().map(TenantQuota.QuotaReason::text).toList());
        return entry;
    }
}
