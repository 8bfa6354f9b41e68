package io.emk.adapters.cli.console;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.report.Table;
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

/** A picocli mixin through which a command reads its files and prints: results to standard output, all else to standard error. It also gives every command's help the same layout. */
@Command(sortOptions = false, footerHeading = "%nExample:%n")
public class Console {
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

    /** Prints a table's columns as a result. */
    public void print(Table<?> table) {
        AlignedColumns.print(table, out());
    }

    /** Prints a further table, below an empty line and its caption. */
    public void print(String caption, Table<?> table) {
        println("");
        println(caption);
        print(table);
    }

    /** Starts a JSON object, whose keys keep their order. */
    public static ObjectNode json() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** Prints an object, and in it the warnings so far, as one line of JSON. */
    public void printWithWarnings(ObjectNode result) {
        printJson(result.putPOJO("warnings", warnings));
    }

    /** Prints maps, iterables, tables, records or a Jackson tree as one line of JSON. An iterable is written as it is walked. */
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

    /** Returns the warnings so far, for a report. */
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
