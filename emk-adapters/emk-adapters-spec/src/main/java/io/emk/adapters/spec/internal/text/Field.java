package io.emk.adapters.spec.internal.text;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field of a resource, which knows its path. Its refusals are {@link FieldException}s. */
public final class Field extends Value {
    /** A whole manifest. */
    public static final Field MANIFEST = new Field(null, "", null);

    /** The {@code spec} of a manifest. */
    public static final Field SPEC = MANIFEST.at("spec");

    private final @Nullable Field parent;
    private final Object key;
    private final @Nullable Object value;

    private Field(@Nullable Field parent, Object key, @Nullable Object value) {
        this.parent = parent;
        this.key = key;
        this.value = value;
    }

    /** Returns the place of a field of this one, by its name, or of an item, by its index. */
    public Field at(Object key) {
        return at(key, "");
    }

    /** As {@link #at(Object)}, with the value that stands there. Null is a field left out. */
    public Field at(Object key, @Nullable Object value) {
        return new Field(this, key, value);
    }

    /** Returns the names and indexes that lead here from the top of the manifest. */
    public List<Object> path() {
        List<Object> path = parent == null ? new ArrayList<>() : parent.path();
        if (parent != null) {
            path.add(key);
        }
        return path;
    }

    @Override
    public boolean isMissing() {
        return value == null;
    }

    @Override
    public String subject() {
        StringBuilder subject = new StringBuilder();
        for (Object step : path()) {
            subject.append(
                    step instanceof Integer
                            ? "[" + step + "]"
                            : (subject.isEmpty() ? "" : ".") + Names.shorten(step.toString()));
        }
        return subject.toString();
    }

    @Override
    public FieldException error(String problem) {
        return new FieldException(this, problem);
    }

    @Override
    protected RuntimeException locate(IllegalArgumentException refusal) {
        return refusal instanceof FieldException deeper ? deeper : super.locate(refusal);
    }

    @Override
    protected String raw() {
        return value == null ? "" : Names.strip(value.toString());
    }
}
