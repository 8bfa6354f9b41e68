package io.emk.bench.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.emk.adapters.cli.Emk;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** {@code emk operator} in a JVM of its own with a heap of 512 MiB, under the shipped service account. */
final class StudyOperator implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("Probes and metrics are on (\\S+)");
    private static final Pattern HEAP_AFTER_COLLECTION = Pattern.compile("M->(\\d+)M");

    private final Path log;
    private final Process process;

    StudyOperator(StudyCluster cluster, String option) throws IOException {
        log = cluster.dir.resolve("operator.log");
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-Xlog:gc",
                        "--add-modules=jdk.incubator.vector",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Emk.class.getName(),
                        "operator",
                        "--kubeconfig=" + cluster.operatorKubeconfig,
                        option)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        StudyCluster.await("the operator", 100, () -> log().contains(" ready" + System.lineSeparator()));
    }

    /** Returns the sum of a meter's series. */
    double meter(String name) {
        String address =
                ADDRESS.matcher(log()).results().findFirst().orElseThrow().group(1);
        try (InputStream in = URI.create(address + "/metrics").toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith(name + "{"))
                    .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                    .sum();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the most that any collection left in the heap, in MiB. */
    int peakHeap() {
        return HEAP_AFTER_COLLECTION
                .matcher(log())
                .results()
                .mapToInt(it -> Integer.parseInt(it.group(1)))
                .max()
                .orElse(0);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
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
