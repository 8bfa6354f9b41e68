package io.emk.examples.spot;

import picocli.CommandLine.Command;

/** {@code emk replay spot}. */
@Command(name = "spot", hidden = true)
public final class ReplaySpotCommand {}
