package io.emk.bench.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.emk.adapters.cli.operator.ClusterOption;
import io.emk.adapters.kubernetes.internal.Requests;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A fresh control plane on loopback, with EMK's CRDs and rights, and namespaces that the controllers have finished. */
final class StudyCluster implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    final Path dir = Files.createTempDirectory("emk-study");
    final Path operatorKubeconfig = dir.resolve("operator.kubeconfig");
    final KubernetesClient admin;

    private final Thread stopOnExit = new Thread(this::stop);

    StudyCluster(List<String> namespaces, int controllerQps) throws IOException {
        Runtime.getRuntime().addShutdownHook(stopOnExit);
        ProcessBuilder up = new ProcessBuilder("tools/control-plane", "up", dir.toString());
        String limit = "--kube-api-qps=%d --kube-api-burst=%d".formatted(controllerQps, 2 * controllerQps);
        up.environment().put("CONTROLLER_MANAGER_FLAGS", limit);
        run(up);
        kubectl("apply", "--server-side", "-k", "deploy");
        kubectl("apply", "--server-side", "-f", "deploy/evict/rbac.yaml");
        kubectl("wait", "--for=condition=Established", "crd", "--all", "--timeout=2m");
        String token = kubectl("create", "token", "emk", "-n", "emk-system").strip();
        Files.writeString(
                operatorKubeconfig,
                Files.readString(dir.resolve("kubeconfig")).replaceAll("token: .*", "token: " + token));
        admin = ClusterOption.connect(dir.resolve("kubeconfig"));
        Requests.inParallel(
                namespaces, name -> create("{apiVersion: v1, kind: Namespace, metadata: {name: %s}}", name));
        await("the service accounts", 1000, () -> count(ServiceAccount.class, "default") > namespaces.size());
        await("the certificates", 1000, () -> count(ConfigMap.class, "kube-root-ca.crt") > namespaces.size());
    }

    /** Creates an object from YAML in flow style. */
    @SuppressWarnings("AnnotateFormatMethod")
    void create(String format, Object... values) {
        admin.resource("---\n" + String.format(Locale.ROOT, format, values)).create();
    }

    /** Runs this build's operator under its shipped rights. */
    StudyOperator startOperator(int heapMebibytes, String option) throws IOException {
        return StudyOperator.start(dir, operatorKubeconfig, heapMebibytes, option);
    }

    static double secondsSince(long nanoTime) {
        return (double) (System.nanoTime() - nanoTime) / 1e9;
    }

    static void await(String what, long pollMillis, BooleanSupplier condition) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new IllegalStateException("Gave up waiting for " + what + ".");
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pollMillis));
        }
    }

    @Override
    public void close() throws IOException {
        admin.close();
        Runtime.getRuntime().removeShutdownHook(stopOnExit);
        stop();
        deleteAll(dir);
    }

    static void deleteAll(Path dir) throws IOException {
        try (Stream<Path> files = Files.walk(dir)) {
            files.sorted(Comparator.reverseOrder()).forEach(it -> it.toFile().delete());
        }
    }

    private int count(Class<? extends HasMetadata> kind, String name) {
        return admin.resources(kind)
                .inAnyNamespace()
                .withField("metadata.name", name)
                .list()
                .getItems()
                .size();
    }

    private void stop() {
        run("tools/control-plane", "down", dir.toString());
    }

    private String kubectl(String... arguments) {
        String assets = System.getenv("KUBEBUILDER_ASSETS");
        Stream<String> kubectl = Stream.of(
                assets == null ? "kubectl" : assets + "/kubectl",
                "--kubeconfig=" + dir.resolve("kubeconfig"),
                "--cache-dir=" + dir.resolve("cache"));
        return run(Stream.concat(kubectl, Stream.of(arguments)).toArray(String[]::new));
    }

    static String run(String... command) {
        return run(new ProcessBuilder(command));
    }

    private static String run(ProcessBuilder command) {
        try {
            Process process =
                    command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IOException(String.join(" ", command.command()) + " failed.");
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
