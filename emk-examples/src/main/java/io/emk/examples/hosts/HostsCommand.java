package io.emk.examples.hosts;

import picocli.CommandLine.Command;

/** {@code emk hosts}. */
@Command(name = "hosts", hidden = true)
public final class HostsCommand {}
