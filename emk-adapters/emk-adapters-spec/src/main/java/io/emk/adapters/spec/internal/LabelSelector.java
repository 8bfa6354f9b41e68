package io.emk.adapters.spec.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.emk.adapters.spec.internal.text.Field;
import io.emk.model.types.node.Requirement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A Kubernetes label selector. An empty one selects everything. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public final class LabelSelector {
    @JsonPropertyDescription("Labels that must have these values.")
    public @Nullable Map<String, String> matchLabels;

    @JsonPropertyDescription("Further conditions, which must all hold.")
    public @Nullable List<Expression> matchExpressions;

    /** An entry of {@code matchExpressions}. The operator is In, NotIn, Exists or DoesNotExist. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Expression(
            @Nullable String key,
            @Nullable String operator,
            @Nullable List<String> values) {}

    /** Returns the test of an object's labels. */
    public Predicate<Map<String, String>> read(Field field) {
        Map<String, String> required = Objects.requireNonNullElse(matchLabels, Map.of());
        List<Requirement> requirements = new ArrayList<>();
        for (Expression stated : Objects.requireNonNullElse(matchExpressions, List.<Expression>of())) {
            Field entry = field.at("matchExpressions").at(requirements.size());
            requirements.add(entry.check(() -> Requirement.ofLabelSelector(
                    entry.at("key", stated.key()).text(),
                    entry.at("operator", stated.operator()).text(),
                    Objects.requireNonNullElse(stated.values(), List.of()))));
        }
        return labels -> labels.entrySet().containsAll(required.entrySet())
                && requirements.stream().allMatch(it -> it.matches(labels));
    }
}
