package io.emk.examples.placement;

import io.emk.examples.operator.Feature;
import io.emk.examples.operator.OperatorContext;
import picocli.CommandLine.Command;

/** {@code emk operator --enable placement}. */
@Command
public final class PlacementFeature implements Feature {

    @Override
    public void start(OperatorContext context) {
        throw new IllegalArgumentException("The feature 'placement' is not in this build. Leave it out of --enable.");
    }
}
