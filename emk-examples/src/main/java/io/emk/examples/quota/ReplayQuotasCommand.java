package io.emk.examples.quota;

import picocli.CommandLine.Command;

/** {@code emk replay quotas}. */
@Command(name = "quotas", hidden = true)
public final class ReplayQuotasCommand {}
