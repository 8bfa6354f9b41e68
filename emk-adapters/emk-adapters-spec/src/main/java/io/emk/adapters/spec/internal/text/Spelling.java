package io.emk.adapters.spec.internal.text;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Spells constants as Kubernetes resources do. */
public final class Spelling {
    private Spelling() {}

    /** Gives {@code KeepDeadline} for {@code KEEP_DEADLINE}. */
    public static String of(Enum<?> constant) {
        return Arrays.stream(constant.name().split("_", -1))
                .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(Collectors.joining());
    }
}
