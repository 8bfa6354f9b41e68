package io.emk.topsis;

/**
 * Which implementation of the inner loops this JVM runs. Both give the same scores, to 1e-12.
 *
 * @param name {@code "vector"} for the Vector API, or {@code "plain"} for ordinary loops
 * @param reason why, as a sentence for a log line
 */
public record Kernel(String name, String reason) {}
