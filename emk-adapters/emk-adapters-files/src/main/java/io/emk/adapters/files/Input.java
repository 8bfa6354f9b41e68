package io.emk.adapters.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * The text of one file, whatever its encoding: UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark or
 * gzip. It is held in memory, so there is nothing to close and it can be read more than once. Not thread-safe.
 */
public final class Input {
    private static final int MOST_WARNINGS = 20;

    private final String name;
    private final byte[] bytes;
    private final Encoding encoding;
    private final Consumer<String> warnings;
    private int warningCount;

    private Input(String name, byte[] bytes, Consumer<String> warnings) {
        this.name = name;
        this.bytes = bytes;
        this.encoding = Encoding.detect(name, bytes);
        this.warnings = warnings;
        if (encoding.charset().equals(Encoding.WINDOWS_1252)) {
            warn(0, "This is not UTF-8, so it was read as Windows-1252. If names look wrong, save it as UTF-8.");
        }
    }

    /**
     * Reads a file, or standard input if the path is {@code -}.
     *
     * @param warnings is told what was skipped or may not mean what its author meant, at most 21 times
     * @throws InputException if the file is missing, unreadable, not text, or above 512 MiB once unpacked
     */
    public static Input read(Path path, Consumer<String> warnings) {
        return path.toString().equals("-")
                ? read("standard input", System.in, warnings)
                : new Input(path.toString(), RawBytes.read(path), warnings);
    }

    /** Reads a stream to its end, as {@link #read(Path, Consumer)} does a file, and leaves it open. */
    public static Input read(String name, InputStream stream, Consumer<String> warnings) {
        return new Input(name, RawBytes.read(name, stream), warnings);
    }

    /** Wraps text that is already at hand. Its warnings are dropped. */
    public static Input of(String name, String text) {
        return new Input(name, text.getBytes(UTF_8), warning -> {});
    }

    /** Returns the name by which messages call this input. */
    public String name() {
        return name;
    }

    /** Returns the whole text. */
    public String text() {
        return new String(bytes, encoding.markLength(), length(), encoding.charset());
    }

    /** Returns a new reader of the text, which need not be closed. */
    public Reader reader() {
        return new InputStreamReader(
                new ByteArrayInputStream(bytes, encoding.markLength(), length()), encoding.charset());
    }

    /** Returns an exception, for the caller to throw, about a line or, with 0, about the whole file. */
    public InputException error(long line, String problem) {
        return new InputException(name, line, problem);
    }

    /** Passes on a warning about a line or, with 0, about the whole file. */
    public void warn(long line, String message) {
        if (warningCount < MOST_WARNINGS) {
            warnings.accept(InputException.locate(name, line, message));
        } else if (warningCount == MOST_WARNINGS) {
            warnings.accept(InputException.locate(name, 0, "There are more warnings. Mend these to see them."));
        }
        warningCount++;
    }

    private int length() {
        return bytes.length - encoding.markLength();
    }
}
