package io.emk.adapters.cli;

import picocli.CommandLine.Command;

/** {@code emk replay}, which only groups the simulators. */
@Command(
        name = "replay",
        header = "Replay a recorded history through EMK and its rivals.",
        synopsisSubcommandLabel = "COMMAND",
        footerHeading = "%nExample:%n",
        footer = "  emk replay quotas samples/trace.csv --capacity cpu=64")
final class ReplayCommand {}
