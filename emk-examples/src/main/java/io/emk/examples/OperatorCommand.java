package io.emk.examples;

import picocli.CommandLine.Command;

/** {@code emk operator}. */
@Command(name = "operator", hidden = true)
public final class OperatorCommand {}
