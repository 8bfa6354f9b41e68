package io.emk.examples.ports;

import io.emk.examples.operator.Feature;
import io.emk.examples.operator.OperatorContext;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code emk operator --enable ports}. */
@Command
public final class PortsFeature implements Feature {
    @Option(names = "--webhook-url", paramLabel = "URL", description = "Where the API server reaches the webhook.")
    @Nullable
    URI webhookUrl;

    @Override
    public void start(OperatorContext context) {
        throw new IllegalArgumentException("The feature 'ports' is not in this build. Leave it out of --enable.");
    }
}
