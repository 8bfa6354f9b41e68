package io.emk.examples.placement;

import picocli.CommandLine.Command;

/** {@code emk replay placement}. */
@Command(name = "placement", hidden = true)
public final class ReplayPlacementCommand {}
