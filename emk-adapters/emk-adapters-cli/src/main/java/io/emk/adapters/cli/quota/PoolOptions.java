package io.emk.adapters.cli.quota;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.files.quota.TenantPool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --capacity} and {@code --pool}, which say how to read a pool's files. */
final class PoolOptions {
    @Option(
            names = "--capacity",
            paramLabel = "LIST",
            description = "What the pool divides, such as cpu=64,memory=256Gi. Replaces any capacity in a manifest.")
    private List<String> capacity = new ArrayList<>();

    @Option(names = "--pool", paramLabel = "NAME", description = "Which EMK resource to use, if there are several.")
    private @Nullable String name;

    TenantPool read(Console console, List<Path> files) {
        TenantPool.Reader reader =
                TenantPool.reader().capacity("--capacity", String.join(",", capacity), console::warn);
        if (name != null) {
            reader.pool(name);
        }
        return reader.read(files.stream().map(console::read).toList());
    }
}
