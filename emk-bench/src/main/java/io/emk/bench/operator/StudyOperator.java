package io.emk.bench.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.emk.adapters.cli.Emk;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code emk operator} in a JVM of its own. It gets the options in {@code OPERATOR_JAVA_OPTS}, as for a profiler. */
final class StudyOperator implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("Probes and metrics are on (\\S+)");
    private static final Pattern HEAP_AFTER_COLLECTION = Pattern.compile("M->(\\d+)M");
    private static final Pattern LIVE_HEAP = Pattern.compile("Pause Full \\(Diagnostic Command\\) \\d+M->(\\d+)M");

    private final Path log;
    private final Process process;

    /** Runs the command of a class path, which may be the {@code emk.jar} of another build. */
    StudyOperator(String classPath, Path dir, Path kubeconfig, int heapMebibytes, String option) throws IOException {
        log = dir.resolve("operator.log");
        List<String> command = new ArrayList<>(List.of(
                tool("java"),
                "-Xmx" + heapMebibytes + "m",
                "-XX:+ExitOnOutOfMemoryError",
                "-Xlog:gc",
                "--add-modules=jdk.incubator.vector"));
        Stream.of(System.getenv().getOrDefault("OPERATOR_JAVA_OPTS", "").split(" ", -1))
                .filter(it -> !it.isEmpty())
                .forEach(command::add);
        command.addAll(
                classPath.contains(File.pathSeparator)
                        ? List.of("-cp", classPath, Emk.class.getName())
                        : List.of("-jar", classPath));
        command.addAll(List.of("operator", "--kubeconfig=" + kubeconfig, option));
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        StudyCluster.await("the operator", 100, () -> log().contains(" ready" + System.lineSeparator()));
    }

    /** Runs this build. */
    static StudyOperator start(Path dir, Path kubeconfig, int heapMebibytes, String option) throws IOException {
        return new StudyOperator(System.getProperty("java.class.path"), dir, kubeconfig, heapMebibytes, option);
    }

    /** Returns the option that serves the webhook on a free port. */
    static String webhookOption() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return "--webhook-url=https://127.0.0.1:" + socket.getLocalPort();
        }
    }

    @SuppressWarnings("AnnotateFormatMethod")
    static void print(String figure, String format, Object... values) {
        System.out.printf("%-44s %s%n", figure, String.format(Locale.ROOT, format, values));
    }

    /** Returns true, or else throws with the log. */
    boolean isAlive() {
        return process.isAlive() || log().isEmpty();
    }

    /** Returns the sum of a meter's series. */
    double meter(String name) {
        return meters().getOrDefault(name, 0.0);
    }

    double cycles() {
        return meter("emk_quota_cycle_seconds_count");
    }

    double cycleSeconds() {
        return meter("emk_quota_cycle_seconds_sum");
    }

    double quotaWrites() {
        return meter("emk_quota_writes_total");
    }

    double statusWrites() {
        return meter("emk_status_writes_total");
    }

    /** Returns the sum of each meter's series, from one scrape. */
    Map<String, Double> meters() {
        String address =
                ADDRESS.matcher(log()).results().findFirst().orElseThrow().group(1);
        try (InputStream in = URI.create(address + "/metrics").toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("emk_") && line.contains("{"))
                    .collect(Collectors.toMap(
                            line -> line.substring(0, line.indexOf('{')),
                            line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))),
                            Double::sum));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    double cpuSeconds() {
        return (double) process.info().totalCpuDuration().orElseThrow().toMillis() / 1000;
    }

    /** Returns the most that any collection left in the heap, in MiB. Some of it may be garbage. */
    int peakHeap() {
        return HEAP_AFTER_COLLECTION
                .matcher(log())
                .results()
                .mapToInt(it -> Integer.parseInt(it.group(1)))
                .max()
                .orElse(0);
    }

    /** Returns what a full collection leaves in the heap now, in MiB. */
    int liveHeap() {
        StudyCluster.run(tool("jcmd"), Long.toString(process.pid()), "GC.run");
        return LIVE_HEAP
                .matcher(log())
                .results()
                .map(it -> Integer.valueOf(it.group(1)))
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }

    private static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    private String log() {
        try {
            String text = new String(Files.readAllBytes(log), UTF_8);
            if (!process.isAlive()) {
                throw new IllegalStateException("The operator has ended:" + System.lineSeparator() + text);
            }
            return text;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
