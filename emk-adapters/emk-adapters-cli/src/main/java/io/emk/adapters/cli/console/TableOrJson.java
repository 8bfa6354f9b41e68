package io.emk.adapters.cli.console;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.emk.adapters.files.internal.report.Table;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/** The console of a command with {@code --output table|json}. One with more formats declares its own option. */
public final class TableOrJson extends Console {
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

    /** Returns whether JSON was asked for. */
    public boolean isJson() {
        return format == Format.JSON;
    }

    /** Prints a result that is one table. In JSON it stands under the key, after what the object holds already. */
    public void show(ObjectNode json, String key, Table<?> table) {
        if (isJson()) {
            printWithWarnings(json.putPOJO(key, table));
        } else {
            print(table);
        }
    }
}
