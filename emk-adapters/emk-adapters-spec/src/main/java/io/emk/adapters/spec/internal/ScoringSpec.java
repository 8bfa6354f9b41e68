package io.emk.adapters.spec.internal;

import static io.emk.adapters.spec.internal.text.Field.SPEC;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.emk.adapters.spec.internal.text.Field;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.policy.quota.Scoring;
import io.emk.model.policy.quota.ScoringCriterion;
import io.emk.model.types.Quantities.ResourceUnit;
import io.emk.topsis.FairnessComposite;
import io.emk.topsis.Normalization;
import io.emk.topsis.QosComposite;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The fields of an {@link EmkSpec} that say how tenants are scored. */
public final class ScoringSpec {
    private ScoringSpec() {}

    static Scoring scoring(EmkSpec pool) {
        Scoring scoring =
                SPEC.at(pool.criteria == null ? "weights" : "criteria").check(() -> criteria(pool));
        return SPEC.at("normalization", pool.normalization)
                .optional(v -> scoring.withNormalization(v.choice(Normalization.class)))
                .orElse(scoring);
    }

    private static Scoring criteria(EmkSpec pool) {
        List<Double> weights = pool.weights;
        List<Criterion> criteria = pool.criteria;
        if (weights != null && criteria != null) {
            throw new IllegalArgumentException("spec.weights and spec.criteria both choose the criteria. Keep one.");
        }
        if (weights != null) {
            return Scoring.dissertation(IntStream.range(0, weights.size())
                    .mapToDouble(i -> SPEC.at("weights").at(i, weights.get(i)).fraction())
                    .toArray());
        }
        return criteria == null
                ? Scoring.DEFAULT
                : Scoring.of(IntStream.range(0, criteria.size())
                        .mapToObj(i -> criteria.get(i).read(SPEC.at("criteria").at(i)))
                        .toList());
    }

    private static double weight(Field parent, String name, @Nullable Figure stated) {
        return parent.at(name, stated).optional(Value::fraction).orElse(1.0);
    }

    /** An entry of {@code criteria}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public static final class Criterion {
        @JsonPropertyDescription("priority, latency, throughput, availability, qos, fairness, or a resource.")
        @Required
        public @Nullable String name;

        @JsonPropertyDescription("Its weight against the other criteria. Default: 1.")
        @Min(0)
        public @Nullable Figure weight;

        @JsonPropertyDescription("The low end of a fixed scale. Requests are in cores, bytes or devices.")
        public @Nullable Figure min;

        @JsonPropertyDescription("The high end of a fixed scale.")
        public @Nullable Figure max;

        private ScoringCriterion read(Field entry) {
            String named = entry.at("name", name).text();
            ScoringCriterion criterion = entry.check(() -> ScoringCriterion.of(named, weight(entry, "weight", weight)));
            if ((min == null) != (max == null)) {
                throw entry.error(
                        "The criterion '%s' has only one of min and max. Give both or neither.".formatted(named));
            }
            return min == null
                    ? criterion
                    : entry.check(() ->
                            criterion.within(bound(named, entry.at("min", min)), bound(named, entry.at("max", max))));
        }

        private static double bound(String criterion, Value value) {
            return switch (criterion) {
                case "latency" -> Targets.millis(value);
                case "throughput" -> Targets.rate(value);
                case "availability" -> Targets.percent(value);
                default ->
                    switch (ResourceUnit.of(criterion)) {
                        case MILLICORES -> value.quantity(criterion) / 1000.0;
                        case BYTES -> (double) value.quantity(criterion);
                        case COUNT -> value.number();
                    };
            };
        }
    }

    /** The {@code qos} field. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public static final class QosScales {
        @JsonPropertyDescription("In milliseconds. Default: 1000 to 1.")
        public @Nullable Scale latency;

        @JsonPropertyDescription("In requests a second. Default: 1 to 100000.")
        public @Nullable Scale throughput;

        @JsonPropertyDescription("In per cent. Default: 90 to 99.999.")
        public @Nullable Scale availability;

        QosComposite read(Field field) {
            QosComposite.Builder qos = QosComposite.builder();
            return field.check(() -> qos.weights(
                            Scale.read(field.at("latency"), latency, Targets::millis, qos::latencyScale),
                            Scale.read(field.at("throughput"), throughput, Targets::rate, qos::throughputScale),
                            Scale.read(
                                    field.at("availability"), availability, Targets::percent, qos::availabilityScale))
                    .build());
        }
    }

    /** One part of {@code qos}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public static final class Scale {
        @JsonPropertyDescription("The target that counts as 0. Give it together with tightest.")
        public @Nullable Figure loosest;

        @JsonPropertyDescription("The target that counts as 1.")
        public @Nullable Figure tightest;

        @JsonPropertyDescription("The part's weight. Default: 1.")
        @Min(0)
        public @Nullable Figure weight;

        /** Sets a part's ends if they are stated, and returns its weight. */
        private static double read(
                Field part, @Nullable Scale scale, ToDoubleFunction<Value> unit, BiConsumer<Double, Double> ends) {
            if (scale != null && (scale.loosest != null || scale.tightest != null)) {
                part.ifPresent(v -> ends.accept(
                        unit.applyAsDouble(part.at("loosest", scale.loosest)),
                        unit.applyAsDouble(part.at("tightest", scale.tightest))));
            }
            return weight(part, "weight", scale == null ? null : scale.weight);
        }
    }

    /** The {@code fairness} field. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public static final class FairnessWeights {
        @JsonPropertyDescription("The weight of qos. Default: 1.")
        @Min(0)
        public @Nullable Figure qos;

        @JsonPropertyDescription("The weight of how little of the pool the tenant uses now. Default: 1.")
        @Min(0)
        public @Nullable Figure balance;

        @JsonPropertyDescription("The weight of its entitlement against its past use. Default: 1.")
        @Min(0)
        public @Nullable Figure equity;

        FairnessComposite read(Field field) {
            return field.check(() -> FairnessComposite.weighted(
                    weight(field, "qos", qos), weight(field, "balance", balance), weight(field, "equity", equity)));
        }
    }
}
