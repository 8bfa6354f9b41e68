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

    /** Creates the mixin; picocli calls this. */
    public ReportOption() {}

    /** Builds and writes the report, if one was asked for. */
    public void write(Console console, Supplier<Report> report) {
        Path destination = path;
        if (destination != null) {
            report.get().write(destination);
            console.note("The report is in " + destination);
        }
    }

    static final class Destination implements ITypeConverter<Path> {
        @Override
        public Path convert(String text) {
            // "--report tenants.csv", with the page's name forgotten, would otherwise replace an input.
            if (text.toLowerCase(Locale.ROOT).matches("-|.*\\.([ct]sv|ya?ml|json|gz)")) {
                throw new TypeConversionException("'%s' is no name for a page. End it with .html.".formatted(text));
            }
            try {
                AtomicFile.requireWritable(Path.of(text));
            } catch (InputException e) {
                throw new TypeConversionException(e.getMessage());
            }
            return Path.of(text);
        }
    }
}
