package io.emk.adapters.kubernetes.internal;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the lengths of time in EMK's resources, such as {@code 1.5s} and {@code 1h30m}. */
public final class Durations {
    /** What {@link #parse} accepts, for a CRD's {@code @Pattern}. */
    public static final String PATTERN = "^([0-9]{1,7}([.][0-9]{1,3})?(ms|s|m|h|d)){1,5}$";

    private static final Pattern PART = Pattern.compile("([0-9.]+)([a-z]+)");
    private static final Map<String, Long> MILLIS =
            Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

    private Durations() {}

    /** Parses the value of an optional field and hands it on, unless it is left out. */
    public static void ifStated(String field, @Nullable String text, Consumer<Duration> setting) {
        if (text != null) {
            setting.accept(parse(field, text));
        }
    }

    /**
     * Parses the value of a field.
     *
     * @throws IllegalArgumentException naming the field, if the text does not match {@link #PATTERN}
     */
    public static Duration parse(String field, String text) {
        if (!text.matches(PATTERN)) {
            throw new IllegalArgumentException("%s is '%s'. Write it like 1.5s, 10m or 1h30m.".formatted(field, text));
        }
        return PART.matcher(text)
                .results()
                .map(part -> Duration.ofMillis(MILLIS.getOrDefault(part.group(2), 0L))
                        .multipliedBy(
                                new BigDecimal(part.group(1)).movePointRight(3).longValueExact())
                        .dividedBy(1000))
                .reduce(Duration.ZERO, Duration::plus);
    }
}
