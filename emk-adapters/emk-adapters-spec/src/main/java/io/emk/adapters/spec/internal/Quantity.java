package io.emk.adapters.spec.internal;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.emk.model.types.Resources;
import java.util.LinkedHashMap;
import java.util.Map;

/** An amount of a resource as it was written, such as {@code 0.5}, {@code 16Gi} or {@code 16 GiB}. */
public record Quantity(@JsonValue Object written) {
    /** What the API server lets through as text. */
    public static final String PATTERN =
            "^\\+?[0-9.][0-9.,' ]*([eE][+-]?[0-9]+| ?([KMGTPE]i|[numkMGTPE]|([KMGTP]i|[kMGTP])?B|bytes|(milli)?cores?|v?CPUs?))?$";

    /** Takes any JSON, as a {@link Figure} does. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Quantity {}

    /** Returns a new map of exact quantities. */
    public static Map<String, Quantity> of(Resources amounts) {
        Map<String, Quantity> quantities = new LinkedHashMap<>();
        amounts.toQuantities().forEach((resource, text) -> quantities.put(resource, new Quantity(text)));
        return quantities;
    }

    @Override
    public String toString() {
        return written.toString();
    }
}
