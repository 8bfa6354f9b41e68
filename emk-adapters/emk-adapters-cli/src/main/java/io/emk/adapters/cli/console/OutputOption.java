package io.emk.adapters.cli.console;

import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/** A picocli mixin for {@code --output table|json}. A command with more formats declares its own option. */
public final class OutputOption {
    private enum Format {
        TABLE,
        JSON
    }

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            showDefaultValue = Visibility.NEVER,
            description = "table (the default) or json.")
    private Format format = Format.TABLE;

    /** Creates the mixin; picocli calls this. */
    public OutputOption() {}

    /** Returns whether JSON was asked for. */
    public boolean isJson() {
        return format == Format.JSON;
    }
}
