package io.emk.adapters.cli.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A program that a test runs in the background. Closing kills it. */
public class ChildProcess implements AutoCloseable {
    private final Path logFile;
    private final List<String> command;
    private volatile Process process;

    ChildProcess(Path logFile, List<String> command) {
        this.logFile = logFile;
        this.command = command;
    }

    /** Returns the command that runs a main class from the test class path, in a JVM that starts cheaply. */
    public static List<String> java(String mainClass, List<String> arguments) {
        return java(System.getProperty("java.class.path"), mainClass, arguments);
    }

    static List<String> java(String classPath, String mainClass, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx512m",
                "--add-modules=jdk.incubator.vector",
                "-cp",
                classPath,
                mainClass));
        command.addAll(arguments);
        return command;
    }

    /** Starts the program, or starts it again after it has ended. The log starts afresh. */
    public void start() {
        if (isAlive()) {
            throw new IllegalStateException("The process is still running. Kill it first.");
        }
        try {
            if (Files.exists(logFile)) {
                Files.move(logFile, Path.of(logFile + "." + process.pid()));
            }
            ProcessBuilder builder = new ProcessBuilder(command)
                    .redirectInput(new File("/dev/null"))
                    .redirectErrorStream(true)
                    .redirectOutput(logFile.toFile());
            // No child may find the developer's own cluster.
            builder.environment().put("KUBECONFIG", logFile + ".no-kubeconfig");
            builder.environment().remove("KUBERNETES_SERVICE_HOST");
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean isAlive() {
        return process != null && process.isAlive();
    }

    /** Sends SIGKILL and waits for the end. */
    public void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    /** Sends SIGTERM and waits for the end. */
    public void terminate() {
        process.destroy();
        awaitExit();
    }

    /** Sends a signal, such as STOP or CONT. */
    public void signal(String name) {
        Outcome.of(List.of("sh", "-c", "kill -" + name + " " + process.pid()), Map.of(), "", logFile.getParent())
                .orFail();
    }

    public int awaitExit() {
        ControlPlane.await().until(() -> !isAlive());
        return process.exitValue();
    }

    /** Kills the program and starts it again. */
    public void restart() {
        kill();
        start();
    }

    /** Returns the standard output and error since the last start. */
    public String log() {
        try {
            return Files.exists(logFile) ? new String(Files.readAllBytes(logFile), UTF_8) : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until the log has a match for a regular expression. Fails at once if the program ends without one. */
    public void awaitLog(String regex) {
        Pattern pattern = Pattern.compile(regex, Pattern.MULTILINE);
        ControlPlane.await().until(() -> !isAlive() || pattern.matcher(log()).find());
        if (!pattern.matcher(log()).find()) {
            throw new AssertionError("The process ended before it logged '%s'.%n%s".formatted(regex, tail()));
        }
    }

    String tail() {
        String log = log();
        return "--- " + logFile + "\n" + log.substring(Math.max(0, log.length() - 5000));
    }

    @Override
    public void close() {
        kill();
    }
}
