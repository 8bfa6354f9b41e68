package io.emk.adapters.operator.quota;

import io.emk.model.types.Quantities;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How much a new status differs from the published one, least first. Scores and targets drift a little in every cycle,
 * as history decays, and that alone must not cause a write.
 */
enum StatusChange {
    NONE,
    /** Amounts or scores have moved. */
    FIGURES,
    /** There is a new generation or condition, which somebody may be waiting for. */
    STATE;

    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    static final double SCORE_DRIFT = 0.002;
    private static final double TARGET_DRIFT = 0.01;
    private static final Set<String> TARGETS = Set.of("quota", "allocated");
    private static final Pattern AMOUNT = Pattern.compile("[0-9]+(m|[KMGTPE]i)?");

    /** Compares two statuses of one kind. A quota that is really written is {@code exact}; a mere target may drift. */
    static StatusChange between(@Nullable Object published, Object next, boolean exact) {
        if (published == null) {
            return STATE;
        }
        Map<?, ?> before = JSON.convertValue(published, Map.class);
        Map<?, ?> after = JSON.convertValue(next, Map.class);
        if (!Objects.equals(before.get("conditions"), after.get("conditions"))) {
            return STATE;
        }
        return isSame("", before, after, exact) ? NONE : FIGURES;
    }

    private static boolean isSame(String field, @Nullable Object before, @Nullable Object after, boolean exact) {
        // Scores are the only fractions in a status.
        if (before instanceof Double was && after instanceof Double is) {
            return Math.abs(was - is) < SCORE_DRIFT;
        }
        if (field.equals("reason") && before instanceof String was && after instanceof String is) {
            return wording(was).equals(wording(is));
        }
        if (before instanceof List<?> was && after instanceof List<?> is && was.size() == is.size()) {
            return IntStream.range(0, is.size()).allMatch(i -> isSame(field, was.get(i), is.get(i), exact));
        }
        if (before instanceof Map<?, ?> was
                && after instanceof Map<?, ?> is
                && was.keySet().equals(is.keySet())) {
            boolean mayDrift = !exact && TARGETS.contains(field);
            return is.keySet().stream()
                    .map(String::valueOf)
                    .allMatch(key -> mayDrift
                            ? isNear(key, String.valueOf(was.get(key)), String.valueOf(is.get(key)))
                            : isSame(key, was.get(key), is.get(key), exact));
        }
        return Objects.equals(before, after);
    }

    private static boolean isNear(String resource, String before, String after) {
        double earlier = (double) Quantities.parseRoundingUp(resource, before);
        return Math.abs(earlier - (double) Quantities.parseRoundingUp(resource, after)) <= TARGET_DRIFT * earlier;
    }

    private static String wording(String reason) {
        return AMOUNT.matcher(reason).replaceAll("");
    }
}
