package io.emk.adapters.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The text of one file, perhaps packed with gzip, or one sheet of a workbook as CSV. It is held in memory, so there is
 * nothing to close and it can be read more than once. Not thread-safe.
 */
public final class Input {
    private static final int MOST_WARNINGS = 20;

    private static final List<Charset> MARKED = Stream.of("UTF-32LE", "UTF-32BE", "UTF-8", "UTF-16LE", "UTF-16BE")
            .map(Charset::forName)
            .toList();
    private static final String MARK = "\ufeff";

    private final String name;
    private final String text;
    private final Consumer<String> warnings;
    private int warningCount;

    private Input(String name, String text, Consumer<String> warnings) {
        this.name = name;
        this.text = text.startsWith(MARK) ? text.substring(1) : text;
        this.warnings = warnings;
    }

    /**
     * Reads a file, or standard input if the path is {@code -}: UTF-8, or the form of Unicode that a byte-order mark names.
     *
     * @param warnings is told what was skipped or may not mean what its author meant, at most 21 times
     * @throws InputException if the file is missing, unreadable, not such text, or above 512 MiB once unpacked
     */
    public static Input read(Path path, Consumer<String> warnings) {
        return read(path, UTF_8, null, warnings);
    }

    /**
     * As {@link #read(Path, Consumer)}.
     *
     * @param encoding that of a text file with no byte-order mark
     * @param sheet the sheet to read of a workbook; null if it has only one
     */
    public static Input read(Path path, Charset encoding, @Nullable String sheet, Consumer<String> warnings) {
        boolean piped = path.toString().equals("-");
        String name = piped ? "standard input" : path.toString();
        return decode(name, piped ? RawBytes.read(name, System.in) : RawBytes.read(path), encoding, sheet, warnings);
    }

    /** Reads a stream to its end, as {@link #read(Path, Consumer)} does a file, and leaves it open. */
    public static Input read(String name, InputStream stream, Consumer<String> warnings) {
        return decode(name, RawBytes.read(name, stream), UTF_8, null, warnings);
    }

    /** Wraps text that is already at hand. Its warnings are dropped. */
    public static Input of(String name, String text) {
        return new Input(name, text, warning -> {});
    }

    /** Returns the name by which messages call this input. */
    public String name() {
        return name;
    }

    /** Returns the whole text. */
    public String text() {
        return text;
    }

    /** Returns a new reader of the text, which need not be closed. */
    public Reader reader() {
        return new StringReader(text);
    }

    /** Returns an exception, for the caller to throw, about a line or, with 0, about the whole file. */
    public InputException error(long line, String problem) {
        return new InputException(name, line, problem);
    }

    /** Runs a step on this input's content, and turns an {@link IllegalArgumentException} into an error about the file. */
    public <T> T check(Supplier<T> step) {
        try {
            return step.get();
        } catch (IllegalArgumentException e) {
            throw error(0, String.valueOf(e.getMessage()));
        }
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

    private static Input decode(
            String name, byte[] bytes, Charset encoding, @Nullable String sheet, Consumer<String> warnings) {
        if (Workbook.isIn(bytes)) {
            return new Input(name, Workbook.asCsv(new Input(name, "", warnings), bytes, sheet), warnings);
        }
        Charset charset = MARKED.stream()
                .filter(it -> RawBytes.startsWith(bytes, MARK.getBytes(it)))
                .findFirst()
                .orElse(encoding);
        String problem =
                "This is not %s text. Save it as UTF-8, or pass --encoding with the name of its encoding, such as windows-1252, Shift_JIS, GBK or UTF-16LE."
                        .formatted(charset);
        try {
            String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            // UTF-16 with no mark is often valid UTF-8 too, with a zero after each letter.
            if (text.indexOf(0) >= 0) {
                throw new InputException(name, 0, "There are zero bytes in it. " + problem);
            }
            return new Input(name, text, warnings);
        } catch (CharacterCodingException e) {
            throw new InputException(name, 0, problem);
        }
    }
}
