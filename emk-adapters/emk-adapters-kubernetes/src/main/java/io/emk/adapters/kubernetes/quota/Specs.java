package io.emk.adapters.kubernetes.quota;

import static java.util.Objects.requireNonNullElse;

import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.adapters.kubernetes.internal.Durations;
import io.emk.adapters.kubernetes.internal.Spelling;
import io.emk.model.policy.quota.QuotaSettings;
import io.emk.model.policy.quota.Scoring;
import io.emk.model.policy.quota.ScoringCriterion;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Qos;
import io.emk.model.types.tenant.Tenant;
import io.emk.topsis.FairnessComposite;
import io.emk.topsis.Normalization;
import io.emk.topsis.QosComposite;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns specs into the model's types. Whatever the model refuses comes out as IllegalArgumentException. */
final class Specs {
    private Specs() {}

    static Tenant tenant(String id, TenantSpec spec) {
        Resources requests = amounts("requests", spec.requests);
        requests = withShorthand(requests, Resources.CPU, spec.cpuRequest);
        requests = withShorthand(requests, Resources.MEMORY, spec.memoryRequest);
        requests = withShorthand(requests, Resources.DISK, spec.diskRequest);
        Tenant.Builder tenant = Tenant.builder(id)
                .requests(requests)
                .min(amounts("min", spec.min))
                .max(amounts("max", spec.max));
        ifStated(spec.namespace, tenant::namespace);
        ifStated(spec.weight, tenant::weight);
        ifStated(spec.priority, tenant::priority);
        ifStated(spec.parent, tenant::parent);
        ifStated(spec.qos, targets -> tenant.qos(qos(targets)));
        return tenant.build();
    }

    static QuotaSettings settings(EmkSpec spec) {
        QuotaSettings.Builder settings = QuotaSettings.builder().scoring(scoring(spec));
        ifStated(spec.policy, it -> settings.policy(choice("policy", it, QuotaSettings.Policy.values())));
        ifStated(spec.sharing, it -> settings.sharing(choice("sharing", it, QuotaSettings.Sharing.values())));
        ifStated(spec.reclaim, it -> settings.reclaim(choice("reclaim", it, QuotaSettings.Reclaim.values())));
        ifStated(spec.qos, it -> settings.qos(composite(it)));
        ifStated(
                spec.fairness,
                it -> settings.fairness(
                        FairnessComposite.weighted(weight(it.qos), weight(it.balance), weight(it.equity))));
        ifStated(spec.scoreBoost, settings::scoreBoost);
        ifStated(spec.scoreScale, it -> settings.scoreScale(amounts("scoreScale", it)));
        Durations.ifStated("usageHalfLife", spec.usageHalfLife, settings::usageHalfLife);
        Durations.ifStated("agingPeriod", spec.agingPeriod, settings::agingPeriod);
        Durations.ifStated("metricsMaxAge", spec.metricsMaxAge, settings::metricsMaxAge);
        ifStated(spec.hysteresis, settings::hysteresis);
        ifStated(spec.writeBudget, settings::writeBudget);
        return settings.build();
    }

    static Resources amounts(String field, @Nullable Map<String, Quantity> quantities) {
        try {
            return Amounts.parse(quantities);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("In %s, %s".formatted(field, e.getMessage()), e);
        }
    }

    private static Resources withShorthand(Resources requests, String resource, @Nullable Quantity shorthand) {
        if (shorthand == null) {
            return requests;
        }
        if (requests.has(resource)) {
            throw new IllegalArgumentException(
                    "%sRequest and requests.%s are both given. Keep one.".formatted(resource, resource));
        }
        return requests.plus(amounts(resource + "Request", Map.of(resource, shorthand)));
    }

    private static Qos qos(TenantSpec.QosTargets targets) {
        Qos qos = Qos.NONE;
        qos = targets.latency == null ? qos : qos.withLatency(targets.latency);
        qos = targets.throughput == null ? qos : qos.withThroughput(targets.throughput);
        return targets.availability == null ? qos : qos.withAvailability(targets.availability);
    }

    private static Scoring scoring(EmkSpec spec) {
        Scoring scoring = Scoring.DEFAULT;
        if (spec.weights != null) {
            scoring = Scoring.dissertation(
                    spec.weights.stream().mapToDouble(it -> it).toArray());
        } else if (spec.criteria != null) {
            scoring = Scoring.of(spec.criteria.stream().map(Specs::criterion).toList());
        }
        return spec.normalization == null
                ? scoring
                : scoring.withNormalization(choice("normalization", spec.normalization, Normalization.values()));
    }

    private static ScoringCriterion criterion(EmkSpec.Criterion stated) {
        ScoringCriterion criterion = ScoringCriterion.of(requireNonNullElse(stated.name, ""), weight(stated.weight));
        if ((stated.min == null) != (stated.max == null)) {
            throw new IllegalArgumentException(
                    "The criterion '%s' has only one of min and max. Give both or neither.".formatted(stated.name));
        }
        return stated.min == null || stated.max == null ? criterion : criterion.within(stated.min, stated.max);
    }

    private static QosComposite composite(EmkSpec.QosScales scales) {
        QosComposite.Builder qos = QosComposite.builder();
        double latency = scale("latency", scales.latency, qos::latencyScale);
        double throughput = scale("throughput", scales.throughput, qos::throughputScale);
        double availability = scale("availability", scales.availability, qos::availabilityScale);
        return qos.weights(latency, throughput, availability).build();
    }

    /** Sets a part's ends if they are stated, and returns its weight. */
    private static double scale(String part, EmkSpec.@Nullable Scale scale, BiConsumer<Double, Double> ends) {
        if (scale == null) {
            return 1;
        }
        if (scale.loosest != null && scale.tightest != null) {
            ends.accept(scale.loosest, scale.tightest);
        } else if (scale.loosest != null || scale.tightest != null) {
            throw new IllegalArgumentException(
                    "qos.%s has only one of loosest and tightest. Give both or neither.".formatted(part));
        }
        return weight(scale.weight);
    }

    private static double weight(@Nullable Double stated) {
        return requireNonNullElse(stated, 1.0);
    }

    private static <E extends Enum<E>> E choice(String field, String text, E[] choices) {
        for (E choice : choices) {
            if (Spelling.of(choice).equalsIgnoreCase(text)) {
                return choice;
            }
        }
        throw new IllegalArgumentException(
                "%s is '%s'. See: kubectl explain emk.spec.%s".formatted(field, text, field));
    }

    private static <T> void ifStated(@Nullable T value, Consumer<T> use) {
        if (value != null) {
            use.accept(value);
        }
    }
}
