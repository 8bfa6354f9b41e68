package io.emk.adapters.files.internal;

import io.emk.adapters.files.Input;

/** The bounds past which input is refused. docs/files.md states them. */
final class Limits {

    static final int CELL_CHARACTERS = 1 << 20;
    static final int YAML_LINE_CHARACTERS = 16 << 20;
    static final int DEPTH = 100;

    // Aliases may add this many values to a document, and so many more for each value that is written out.
    static final long ALIASED_VALUES = 100_000;
    static final long ALIASED_VALUES_PER_WRITTEN = 20;

    private Limits() {}

    /** Returns the start of the text, by which its format is told. */
    static String head(Input input) {
        return input.text().substring(0, Math.min(1 << 16, input.text().length()));
    }
}
