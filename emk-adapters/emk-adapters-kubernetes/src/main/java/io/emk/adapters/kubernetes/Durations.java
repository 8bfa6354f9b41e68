package io.emk.adapters.kubernetes;

import java.text.ParseException;
import java.time.Duration;

/** Reads the lengths of time in EMK's resources, such as {@code 30s} and {@code 1h30m}. */
public final class Durations {
    /** What {@link #parse} accepts, for a CRD's {@code @Pattern}. */
    public static final String PATTERN = "^([0-9]{1,7}(ms|s|m|h|d)){1,5}$";

    private Durations() {}

    /**
     * Parses the value of a field.
     *
     * @throws IllegalArgumentException naming the field, if the text does not match {@link #PATTERN}
     */
    public static Duration parse(String field, String text) {
        String refusal = "%s is '%s'. Write it like 30s, 10m or 1h30m.".formatted(field, text);
        if (!text.matches(PATTERN)) {
            throw new IllegalArgumentException(refusal);
        }
        try {
            return io.fabric8.kubernetes.api.model.Duration.parse(text).getDuration();
        } catch (ParseException e) {
            throw new IllegalArgumentException(refusal, e);
        }
    }
}
