package io.emk.adapters.cli.console;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.emk.adapters.files.Input;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A picocli mixin through which a command reads its files and prints: results to standard output, all else to standard error. */
@Command
public final class Console {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "That of text files, such as Shift_JIS or windows-1252. Default: UTF-8.")
    private Charset encoding = StandardCharsets.UTF_8;

    @Option(
            names = "--sheet",
            paramLabel = "NAME",
            description = "The sheet to read of an .xlsx workbook that has several.")
    private @Nullable String sheet;

    private final List<String> warnings = new ArrayList<>();

    /** Creates the mixin; picocli calls this. */
    public Console() {}

    /** Reads a file, or standard input for {@code -}, and prints its warnings. */
    public Input read(Path path) {
        return Input.read(path, encoding, sheet, this::warn);
    }

    /** Returns standard output, for a result in a format of its own. It is buffered until the command ends. */
    public PrintWriter out() {
        return command.commandLine().getOut();
    }

    /** Prints one line of a result, with any control character in it made visible. */
    public void println(String line) {
        out().println(Terminal.safe(line));
    }

    /** Prints a table as a result. */
    public void print(Table table) {
        table.print(out());
    }

    /** Prints maps, iterables, records or a Jackson tree as one line of JSON. An iterable is written as it is walked. */
    public void printJson(Object value) {
        try {
            JsonMapper.builder()
                    .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                    .build()
                    .writeValue(out(), value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out().println();
    }

    /** Prints a warning, and remembers it for {@link #warnings}. */
    public void warn(String message) {
        warnings.add(message);
        note("warning: " + message);
    }

    /** Returns the warnings so far, for a JSON result or a report. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Prints a remark that is no part of the result, such as where a report went. */
    public void note(String message) {
        PrintWriter err = command.commandLine().getErr();
        err.println(Terminal.safe(message));
        err.flush();
    }

    /** Starts to report the progress of a long job. */
    public Progress progress(String job) {
        return new Progress(job, this::note, System::nanoTime);
    }
}
