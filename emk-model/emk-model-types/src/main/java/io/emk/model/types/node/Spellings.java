package io.emk.model.types.node;

import java.util.Arrays;

/** Finds enum constants by the spelling that their {@code toString} gives. */
final class Spellings {
    private Spellings() {}

    static <E extends Enum<E>> E parse(String subject, String spelling, E[] constants) {
        for (E constant : constants) {
            if (constant.toString().equals(spelling)) {
                return constant;
            }
        }
        throw new IllegalArgumentException(
                "%s is '%s'. Use one of %s.".formatted(subject, spelling, Arrays.toString(constants)));
    }
}
