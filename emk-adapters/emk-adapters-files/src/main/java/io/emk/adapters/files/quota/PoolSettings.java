package io.emk.adapters.files.quota;

import io.emk.adapters.files.internal.Node;
import io.emk.adapters.files.internal.Value;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.Scoring;
import io.emk.model.policy.quota.ScoringCriterion;
import io.emk.model.types.ResourceUnit;
import io.emk.topsis.FairnessComposite;
import io.emk.topsis.Normalization;
import io.emk.topsis.QosComposite;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;

/** Reads the policy in an EMK resource's spec. */
final class PoolSettings {
    private static final String[] FIELDS = {
        "mode",
        "capacity",
        "reserve",
        "nodeSelector",
        "tenantSelector",
        "tenants",
        "policy",
        "sharing",
        "reclaim",
        "weights",
        "criteria",
        "normalization",
        "scoreBoost",
        "scoreScale",
        "usageHalfLife",
        "agingPeriod",
        "metricsMaxAge",
        "hysteresis",
        "writeBudget",
        "qos",
        "fairness"
    };

    private enum Mode {
        RECOMMEND,
        ENFORCE
    }

    private PoolSettings() {}

    static QuotaSettings.Builder read(Node spec) {
        spec.allowOnly(FIELDS);
        spec.get("mode").ifPresent(v -> v.choice(Mode.class));
        QuotaSettings.Builder settings = QuotaSettings.builder();
        spec.get("policy").ifPresent(v -> settings.policy(v.choice(QuotaSettings.Policy.class)));
        spec.get("sharing").ifPresent(v -> settings.sharing(v.choice(QuotaSettings.Sharing.class)));
        spec.get("reclaim").ifPresent(v -> settings.reclaim(v.choice(QuotaSettings.Reclaim.class)));
        spec.get("scoreBoost").ifPresent(v -> settings.scoreBoost(v.number()));
        spec.get("usageHalfLife").ifPresent(v -> settings.usageHalfLife(v.duration()));
        spec.get("agingPeriod").ifPresent(v -> settings.agingPeriod(v.duration()));
        spec.get("metricsMaxAge").ifPresent(v -> settings.metricsMaxAge(v.duration()));
        spec.get("hysteresis").ifPresent(v -> settings.hysteresis(v.fraction()));
        spec.get("writeBudget").ifPresent(v -> settings.writeBudget(count(v)));
        spec.get("scoreScale").ifPresent(v -> settings.scoreScale(TenantManifest.amounts(spec.get("scoreScale"))));
        return settings.scoring(scoring(spec)).qos(qos(spec.get("qos"))).fairness(fairness(spec.get("fairness")));
    }

    private static int count(Value value) {
        return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, value.integer()));
    }

    private static Scoring scoring(Node spec) {
        Node weights = spec.get("weights");
        Node criteria = spec.get("criteria");
        if (!weights.isMissing() && !criteria.isMissing()) {
            throw criteria.error("spec.weights and spec.criteria both choose the criteria. Keep one.");
        }
        Scoring scoring = weights.optional(unused -> Scoring.dissertation(
                        weights.items().stream().mapToDouble(Value::fraction).toArray()))
                .or(() -> criteria.optional(unused -> Scoring.of(
                        criteria.items().stream().map(PoolSettings::criterion).toList())))
                .orElse(Scoring.DEFAULT);
        return spec.get("normalization")
                .optional(v -> scoring.withNormalization(v.choice(Normalization.class)))
                .orElse(scoring);
    }

    private static ScoringCriterion criterion(Node entry) {
        String name =
                entry.allowOnly("name", "weight", "min", "max").get("name").text();
        ScoringCriterion criterion = entry.check(() -> ScoringCriterion.of(name, weight(entry.get("weight"))));
        return entry.get("min").isMissing() && entry.get("max").isMissing()
                ? criterion
                : entry.check(() -> criterion.within(bound(name, entry.get("min")), bound(name, entry.get("max"))));
    }

    private static double bound(String criterion, Value value) {
        return switch (criterion) {
            case "latency" -> TenantFields.millis(value);
            case "throughput" -> TenantFields.rate(value);
            case "availability" -> value.percent();
            default ->
                switch (ResourceUnit.of(criterion)) {
                    case MILLICORES -> value.quantity(criterion) / 1000.0;
                    case BYTES -> (double) value.quantity(criterion);
                    case COUNT -> value.number();
                };
        };
    }

    private static QosComposite qos(Node qos) {
        qos.allowOnly("latency", "throughput", "availability");
        QosComposite.Builder composite = QosComposite.builder();
        scale(qos.get("latency"), TenantFields::millis, composite::latencyScale);
        scale(qos.get("throughput"), TenantFields::rate, composite::throughputScale);
        scale(qos.get("availability"), TenantFields::availability, composite::availabilityScale);
        return qos.check(() -> composite
                .weights(
                        weight(qos.get("latency", "weight")),
                        weight(qos.get("throughput", "weight")),
                        weight(qos.get("availability", "weight")))
                .build());
    }

    private static void scale(Node part, ToDoubleFunction<Value> read, BiConsumer<Double, Double> ends) {
        Node loosest = part.allowOnly("loosest", "tightest", "weight").get("loosest");
        Node tightest = part.get("tightest");
        if (!loosest.isMissing() || !tightest.isMissing()) {
            part.ifPresent(unused -> ends.accept(read.applyAsDouble(loosest), read.applyAsDouble(tightest)));
        }
    }

    private static FairnessComposite fairness(Node parts) {
        parts.allowOnly("qos", "balance", "equity");
        return parts.check(() -> FairnessComposite.weighted(
                weight(parts.get("qos")), weight(parts.get("balance")), weight(parts.get("equity"))));
    }

    private static double weight(Value value) {
        return value.optional(Value::fraction).orElse(1.0);
    }
}
