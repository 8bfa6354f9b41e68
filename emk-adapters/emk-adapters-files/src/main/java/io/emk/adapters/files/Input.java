package io.emk.adapters.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * The text of one file, whatever its encoding: UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark or
 * gzip. It is held in memory, so there is nothing to close and it can be read more than once. Not thread-safe.
 */
public final class Input {
    private static final int HEAD = 1 << 16;
    private static final Pattern DOCUMENT_NAME = Pattern.compile(".*\\.(ya?ml|jsonl?)(\\.gz)?");
    private static final Pattern TABLE_NAME = Pattern.compile(".*\\.[ct]sv(\\.gz)?");
    private static final Pattern DOCUMENT_START =
            Pattern.compile("[{\\[].*|---(\\s.*)?|%YAML.*|- .*|[\"']?[\\w.-]+[\"']?:(\\s.*)?");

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

    /** Returns whether this is YAML or JSON rather than a table, going by its name or else by its first line. */
    public boolean holdsDocuments() {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        if (DOCUMENT_NAME.matcher(lowerCase).matches()) {
            return true;
        }
        return !TABLE_NAME.matcher(lowerCase).matches()
                && head().lines()
                        .map(String::strip)
                        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                        .limit(1)
                        .anyMatch(DOCUMENT_START.asMatchPredicate());
    }

    /** Returns an exception, for the caller to throw, about a line or, with 0, about the whole file. */
    public InputException error(long line, String problem) {
        return new InputException(name, line, problem);
    }

    /** Passes on a warning about a line or, with 0, about the whole file. */
    public void warn(long line, String message) {
        if (warningCount < Limits.WARNINGS) {
            warnings.accept(InputException.locate(name, line, message));
        } else if (warningCount == Limits.WARNINGS) {
            warnings.accept(InputException.locate(name, 0, "There are more warnings. Mend these to see them."));
        }
        warningCount++;
    }

    int longestLineBytes() {
        int longest = 0;
        int start = 0;
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] == '\n' || bytes[i] == '\r') {
                longest = Math.max(longest, i - start);
                start = i + 1;
            }
        }
        return Math.max(longest, bytes.length - start);
    }

    String head() {
        return new String(bytes, encoding.markLength(), Math.min(HEAD, length()), encoding.charset());
    }

    private int length() {
        return bytes.length - encoding.markLength();
    }
}
