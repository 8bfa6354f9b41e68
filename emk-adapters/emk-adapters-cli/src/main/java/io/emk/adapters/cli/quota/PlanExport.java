package io.emk.adapters.cli.quota;

import io.emk.adapters.files.internal.CsvOutput;
import io.emk.model.policy.quota.QuotaExplanation;
import io.emk.model.policy.quota.QuotaPlan;
import io.emk.model.policy.quota.TenantQuota;
import io.emk.model.policy.quota.TenantQuota.QuotaReason;
import io.emk.topsis.Topsis;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A plan for programs, in id order and with exact quantities. Parents stand apart, so that quotas can be summed. */
final class PlanExport {
    private PlanExport() {}

    static Map<String, Object> json(QuotaPlan plan, Optional<QuotaExplanation> explanation, List<String> warnings) {
        Map<String, Object> result = new LinkedHashMap<>();
        result.put("kernel", Topsis.kernel().name());
        result.put("capacity", plan.snapshot().capacity().toQuantities());
        result.put("tenants", entries(plan, false));
        result.put("parents", entries(plan, true));
        result.put("evictions", plan.evictions().stream().map(PlanExport::entry).toList());
        explanation.ifPresent(it -> result.put("explanation", it.lines()));
        result.put("warnings", warnings);
        return result;
    }

    static void writeCsv(QuotaPlan plan, Writer out) {
        CsvOutput csv = new CsvOutput(out);
        List<String> resources = plan.tenants().get(0).target().names();
        List<String> headings = new ArrayList<>(List.of("id", "namespace", "score", "rank"));
        resources.forEach(resource -> headings.add("quota." + resource));
        resources.forEach(resource -> headings.add("boundBy." + resource));
        Map<String, String> evicted = plan.evictions().stream()
                .collect(Collectors.groupingBy(
                        it -> it.tenant().id(),
                        Collectors.mapping(it -> it.namespace() + "/" + it.pod().name(), Collectors.joining(" "))));
        if (!evicted.isEmpty()) {
            headings.add("evicted");
        }
        csv.row(headings);
        for (TenantQuota quota : plan.tenants()) {
            if (!quota.isGroup()) {
                List<Object> cells = new ArrayList<>(List.of(
                        quota.id(), String.join(" ", quota.tenant().namespaces()), quota.score(), quota.rank()));
                cells.addAll(quota.target().toQuantities().values());
                quota.reasons().forEach(reason -> cells.add(reason.bound().label()));
                if (!evicted.isEmpty()) {
                    cells.add(evicted.getOrDefault(quota.id(), ""));
                }
                csv.row(cells);
            }
        }
    }

    private static Iterable<Map<String, Object>> entries(QuotaPlan plan, boolean parents) {
        return () -> plan.tenants().stream()
                .filter(quota -> quota.isGroup() == parents)
                .map(PlanExport::entry)
                .iterator();
    }

    private static Map<String, Object> entry(QuotaPlan.Eviction eviction) {
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put("namespace", eviction.namespace());
        entry.put("pod", eviction.pod().name());
        entry.put("tenant", eviction.tenant().id());
        entry.put("claimant", eviction.claimant());
        entry.put("reason", eviction.reason());
        return entry;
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
        List<QuotaReason> reasons = quota.reasons();
        Map<String, String> bounds = new LinkedHashMap<>();
        reasons.forEach(reason -> bounds.put(reason.resource(), reason.bound().label()));
        entry.put("boundBy", bounds);
        entry.put("reasons", reasons.stream().map(QuotaReason::text).toList());
        return entry;
    }
}
