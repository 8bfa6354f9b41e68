package io.emk.examples.ranking;

import picocli.CommandLine.Command;

/** {@code emk weights}. */
@Command(name = "weights", hidden = true)
public final class WeightsCommand {}
