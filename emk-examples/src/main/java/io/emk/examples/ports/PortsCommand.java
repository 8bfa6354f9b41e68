package io.emk.examples.ports;

import picocli.CommandLine.Command;

/** {@code emk ports}. */
@Command(name = "ports", hidden = true)
public final class PortsCommand {}
