package io.emk.examples.quota;

import io.emk.examples.operator.Feature;
import io.emk.examples.operator.OperatorContext;
import picocli.CommandLine.Command;

/** {@code emk operator --enable quotas}. */
@Command
public final class QuotasFeature implements Feature {

    @Override
    public void start(OperatorContext context) {
        throw new IllegalArgumentException("The feature 'quotas' is not in this build. Leave it out of --enable.");
    }
}
