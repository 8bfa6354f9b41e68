package io.emk.examples.ranking;

import picocli.CommandLine.Command;

/** {@code emk rank}. */
@Command(name = "rank", hidden = true)
public final class RankCommand {}
