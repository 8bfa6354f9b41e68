package io.emk.examples.spot;

import picocli.CommandLine.Command;

/** {@code emk prices}. */
@Command(name = "prices", hidden = true)
public final class PricesCommand {}
