package io.emk.adapters.cli.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** How a command ended. */
public record Outcome(List<String> command, int exitCode, String out, String err) {
    public static Outcome of(List<String> command, Map<String, String> environment, String input, Path scratch) {
        try {
            // Files, since a server that the command leaves running would hold a pipe open.
            Path in = Files.writeString(Files.createTempFile(scratch, "command", ".in"), input);
            Path out = Files.createTempFile(scratch, "command", ".out");
            Path err = Files.createTempFile(scratch, "command", ".err");
            ProcessBuilder builder = new ProcessBuilder(command)
                    .redirectInput(in.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            builder.environment().putAll(environment);
            Process process = builder.start();
            if (!process.waitFor(10, TimeUnit.MINUTES)) {
                process.destroyForcibly();
                throw new AssertionError(command + " did not end: " + Files.readString(err));
            }
            return new Outcome(command, process.exitValue(), Files.readString(out), Files.readString(err));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError(e);
        }
    }

    /** Fails the test unless the command succeeded. */
    public Outcome orFail() {
        if (exitCode != 0) {
            throw new AssertionError("%s gave %d:%n%s%s".formatted(command, exitCode, out, err));
        }
        return this;
    }
}
