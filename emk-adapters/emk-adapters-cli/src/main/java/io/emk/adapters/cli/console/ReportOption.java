package io.emk.adapters.cli.console;

import io.emk.adapters.files.InputException;
import io.emk.adapters.files.internal.AtomicFile;
import io.emk.adapters.files.internal.report.Report;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** A picocli mixin for {@code --report FILE.html}. A path that cannot be written is refused before any work. */
public final class ReportOption {
    @Option(
            names = "--report",
            paramLabel = "FILE.html",
            converter = Destination.class,
            description = "Also write one self-contained page with charts.")
    private @Nullable Path path;

    /** Builds and writes the report, if one was asked for. */
    public void write(Console console, Supplier<Report> report) {
        if (path != null) {
            AtomicFile.write(path, report.get().toHtml());
            console.note("The report is in " + path);
        }
    }

    /**
     * Returns a path to which a result of this kind, such as {@code html}, can be written. The name of an input is
     * refused: {@code --report tenants.csv}, with the page's own name forgotten, would otherwise replace the tenants.
     */
    public static Path destination(String text, String what, String extension) {
        String name = text.toLowerCase(Locale.ROOT);
        if (name.matches("-|.*\\.([ct]sv|xlsx|ya?ml|jsonl?|swf|txt|gz)") && !name.endsWith("." + extension)) {
            throw new TypeConversionException(
                    "'%s' is no name for a %s. End it with .%s.".formatted(text, what, extension));
        }
        try {
            AtomicFile.requireWritable(Path.of(text));
        } catch (InputException e) {
            throw new TypeConversionException(e.getMessage());
        }
        return Path.of(text);
    }

    static final class Destination implements ITypeConverter<Path> {
        @Override
        public Path convert(String text) {
            return destination(text, "page", "html");
        }
    }
}
