package io.emk.examples.quota;

import picocli.CommandLine.Command;

/** {@code emk allocate}. */
@Command(name = "allocate", hidden = true)
public final class AllocateCommand {}
