package io.emk.examples.hosts;

import io.emk.examples.operator.Feature;
import io.emk.examples.operator.OperatorContext;
import picocli.CommandLine.Command;

/** {@code emk operator --enable hosts}. */
@Command
public final class HostsFeature implements Feature {

    @Override
    public void start(OperatorContext context) {
        throw new IllegalArgumentException("The feature 'hosts' is not in this build. Leave it out of --enable.");
    }
}
