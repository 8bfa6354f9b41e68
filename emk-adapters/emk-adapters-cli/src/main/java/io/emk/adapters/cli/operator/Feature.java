package io.emk.adapters.cli.operator;

import java.io.IOException;

/** One value of {@code emk operator --enable}. Each is a picocli mixin, and so declares its own options. */
public interface Feature {
    /**
     * Registers the feature's reconcilers and starts its servers. It is called once, and only if the feature is enabled.
     * When all features have returned, the operator starts and logs {@code ready}.
     *
     * @throws IllegalArgumentException if an option is wrong
     */
    void start(OperatorContext context) throws IOException;
}
