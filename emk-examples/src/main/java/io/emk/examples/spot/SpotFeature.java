package io.emk.examples.spot;

import io.emk.examples.operator.Feature;
import io.emk.examples.operator.OperatorContext;
import picocli.CommandLine.Command;

/** {@code emk operator --enable spot}. */
@Command
public final class SpotFeature implements Feature {

    @Override
    public void start(OperatorContext context) {
        throw new IllegalArgumentException("The feature 'spot' is not in this build. Leave it out of --enable.");
    }
}
