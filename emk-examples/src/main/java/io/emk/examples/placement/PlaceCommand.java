package io.emk.examples.placement;

import picocli.CommandLine.Command;

/** {@code emk place}. */
@Command(name = "place", hidden = true)
public final class PlaceCommand {}
