package io.emk.examples.placement;

import picocli.CommandLine.Command;

/** {@code emk replay enclaves}. */
@Command(name = "enclaves", hidden = true)
public final class ReplayEnclavesCommand {}
