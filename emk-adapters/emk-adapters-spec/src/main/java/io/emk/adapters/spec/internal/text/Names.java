package io.emk.adapters.spec.internal.text;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Compares names as people type them. */
public final class Names {
    private static final int SHOWN = 80;

    private Names() {}

    /** Drops letter case, spaces and punctuation, so that {@code CPU request} matches {@code cpu_request}. */
    public static String key(String name) {
        StringBuilder key = new StringBuilder();
        name.toLowerCase(Locale.ROOT)
                .codePoints()
                .filter(Character::isLetterOrDigit)
                .forEach(key::appendCodePoint);
        return key.isEmpty() ? name : key.toString();
    }

    /** Strips every kind of space, including the no-break and zero-width ones that come with pasted text. */
    public static String strip(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    public static String shorten(String text) {
        return text.length() <= SHOWN ? text : text.substring(0, SHOWN) + "...";
    }

    /** Returns a sentence that offers the nearest of the known names, or else lists them. */
    public static String offer(String name, Collection<String> known) {
        return nearest(name, known)
                .map("Did you mean '%s'?"::formatted)
                .orElseGet(() -> "Use one of: %s.".formatted(String.join(", ", known)));
    }

    /** Returns the known name of which this one is most likely a slip. */
    public static Optional<String> nearest(String name, Collection<String> known) {
        String key = key(shorten(name));
        return known.stream()
                .filter(candidate -> distance(key, key(candidate)) <= Math.min(2, key.length() / 3))
                .min(Comparator.comparingInt(candidate -> distance(key, key(candidate))));
    }

    private static boolean isSpace(char c) {
        return (c <= ' ' || c >= 0x80)
                && (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x200b || c == 0xfeff);
    }

    private static int distance(String a, String b) {
        int[] previous = new int[b.length() + 1];
        Arrays.setAll(previous, j -> j);
        for (int i = 1; i <= a.length(); i++) {
            int[] current = new int[previous.length];
            current[0] = i;
            for (int j = 1; j < current.length; j++) {
                int replace = previous[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                current[j] = Math.min(replace, 1 + Math.min(previous[j], current[j - 1]));
            }
            previous = current;
        }
        return previous[b.length()];
    }
}
