package io.emk.model.policy.internal;

import java.util.List;
import java.util.stream.Collectors;

/** Writes a plan as one line for a log, however large the plan is. */
public final class PlanText {
    private static final int SHOWN = 3;

    private PlanText() {}

    /** Returns the headline, then the first few details and warnings. */
    public static String line(String headline, List<?> details, List<String> warnings) {
        return headline + "." + some(" ", details) + some(" Warnings: ", warnings);
    }

    private static String some(String prefix, List<?> sentences) {
        if (sentences.isEmpty()) {
            return "";
        }
        String rest = sentences.size() > SHOWN ? " And " + (sentences.size() - SHOWN) + " more." : "";
        return sentences.stream()
                .limit(SHOWN)
                .map(String::valueOf)
                .map(sentence -> sentence.endsWith(".") ? sentence : sentence + ".")
                .collect(Collectors.joining(" ", prefix, rest));
    }
}
