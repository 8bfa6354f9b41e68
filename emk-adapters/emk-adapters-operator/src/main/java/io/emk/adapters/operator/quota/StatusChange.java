package io.emk.adapters.operator.quota;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.emk.model.types.Quantities;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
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

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final double SCORE_DRIFT = 0.002;
    private static final double TARGET_DRIFT = 0.01;
    private static final Set<String> TARGETS = Set.of("quota", "allocated");
    private static final Pattern AMOUNT = Pattern.compile("[0-9]+(m|[KMGTPE]i)?");

    /** Compares two statuses of one kind. A quota that is really written is {@code exact}; a mere target may drift. */
    static StatusChange between(@Nullable Object published, Object next, boolean exact) {
        if (published == null) {
            return STATE;
        }
        JsonNode before = JSON.valueToTree(published);
        JsonNode after = JSON.valueToTree(next);
        if (!before.path("conditions").equals(after.path("conditions"))) {
            return STATE;
        }
        return isSame("", before, after, exact) ? NONE : FIGURES;
    }

    private static boolean isSame(String field, JsonNode before, JsonNode after, boolean exact) {
        if (before.equals(after)) {
            return true;
        }
        if (before.getNodeType() != after.getNodeType() || before.size() != after.size()) {
            return false;
        }
        // Scores are the only fractions in a status.
        if (after.isDouble()) {
            return Math.abs(before.asDouble() - after.asDouble()) < SCORE_DRIFT;
        }
        if (after.isTextual()) {
            return field.equals("reason") && wording(before).equals(wording(after));
        }
        boolean same = after.isContainerNode();
        for (int i = 0; after.isArray() && i < after.size(); i++) {
            same &= isSame(field, before.get(i), after.get(i), exact);
        }
        for (Map.Entry<String, JsonNode> entry : after.properties()) {
            JsonNode earlier = before.path(entry.getKey());
            boolean mayDrift = !exact && TARGETS.contains(field) && earlier.isTextual();
            same &= mayDrift
                    ? isNear(entry.getKey(), earlier.asText(), entry.getValue().asText())
                    : isSame(entry.getKey(), earlier, entry.getValue(), exact);
        }
        return same;
    }

    private static boolean isNear(String resource, String before, String after) {
        double earlier = (double) Quantities.parseRoundingUp(resource, before);
        return Math.abs(earlier - (double) Quantities.parseRoundingUp(resource, after)) <= TARGET_DRIFT * earlier;
    }

    private static String wording(JsonNode reason) {
        return AMOUNT.matcher(reason.asText()).replaceAll("");
    }
}
