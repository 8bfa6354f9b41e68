package io.emk.adapters.spec.internal;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** A number as it was written: bare, or as text with a unit, such as {@code 50ms} or {@code 5%}. */
public record Figure(@JsonValue Object written) {
    /** What the API server lets through as text. */
    public static final String PATTERN = "^[-+]?[0-9.P]";

    /** Takes any JSON, so that one faulty resource cannot stop the watch on all of its kind. Reading it refuses. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Figure {}

    /** Returns a bare number. */
    public static Figure of(double number) {
        return new Figure(number);
    }

    @Override
    public String toString() {
        return written.toString();
    }
}
