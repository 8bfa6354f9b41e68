package io.emk.adapters.spec.internal.text;

/** Refuses a field of a resource. The operator shows the message in a condition, and a file adds the field's line. */
public final class FieldException extends IllegalArgumentException {
    private final transient Field field;

    FieldException(Field field, String message) {
        super(message);
        this.field = field;
    }

    /** Returns the field at fault. */
    public Field field() {
        return field;
    }
}
