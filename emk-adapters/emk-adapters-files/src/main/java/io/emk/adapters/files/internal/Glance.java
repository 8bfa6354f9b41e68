package io.emk.adapters.files.internal;

import io.emk.adapters.files.Input;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;

/** What can be told of an input before it is parsed. */
final class Glance {
    private static final int HEAD = 1 << 16;

    private Glance() {}

    /** Returns the start of the text, which is enough to tell its format. */
    static String head(Input input) {
        char[] head = new char[HEAD];
        return new String(head, 0, fill(input.reader(), head));
    }

    static int longestLine(Input input) {
        Reader reader = input.reader();
        char[] part = new char[HEAD];
        int longest = 0;
        int length = 0;
        for (int count = fill(reader, part); count > 0; count = fill(reader, part)) {
            for (int i = 0; i < count; i++) {
                length = part[i] == '\n' || part[i] == '\r' ? 0 : length + 1;
                longest = Math.max(longest, length);
            }
        }
        return longest;
    }

    private static int fill(Reader reader, char[] buffer) {
        int filled = 0;
        try {
            for (int count = 0; count >= 0 && filled < buffer.length; ) {
                count = reader.read(buffer, filled, buffer.length - filled);
                filled += Math.max(0, count);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return filled;
    }
}
