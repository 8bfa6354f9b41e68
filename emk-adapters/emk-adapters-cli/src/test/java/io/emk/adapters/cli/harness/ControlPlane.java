package io.emk.adapters.cli.harness;

import io.emk.adapters.cli.operator.ClusterOption;
import io.emk.adapters.kubernetes.internal.Amounts;
import io.emk.model.types.Resources;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestWatcher;

/**
 * A real etcd, API server and controller manager on loopback, for one test class, with deploy/base applied.
 *
 * <pre>{@code
 * @RegisterExtension
 * static final ControlPlane CLUSTER = new ControlPlane().deploying("quotas");
 * }</pre>
 *
 * Whatever was started through it is stopped after the class, or when the JVM exits. After a failed test the logs of its
 * child processes are printed, and its folder is kept.
 */
public final class ControlPlane implements BeforeAllCallback, AfterAllCallback, TestWatcher {
    /** The root of the checkout. */
    public static final Path PROJECT = Path.of("../..").toAbsolutePath().normalize();

    private final Map<String, String> environment = new HashMap<>();
    private final List<String> features = new ArrayList<>();
    private final List<ChildProcess> children = new CopyOnWriteArrayList<>();
    private final List<KubernetesClient> clients = new CopyOnWriteArrayList<>();
    private boolean controllers = true;
    private boolean installed = true;
    private boolean failed;
    private volatile Path dir;
    private KubernetesClient admin;

    /** Names the kustomize components in deploy/ to apply over the base. The operator's Deployment gets no replica. */
    public ControlPlane deploying(String... folders) {
        features.addAll(List.of(folders));
        return this;
    }

    /** Applies nothing of deploy/, for a test that installs EMK itself. */
    public ControlPlane withoutEmk() {
        installed = false;
        return this;
    }

    /** Leaves out the controller manager, which saves time: no quota status, ReplicaSets or garbage collection. */
    public ControlPlane withoutControllers() {
        controllers = false;
        return this;
    }

    public ControlPlane withApiServerFlags(String... flags) {
        environment.put("APISERVER_FLAGS", String.join(" ", flags));
        return this;
    }

    public ControlPlane withControllerManagerFlags(String... flags) {
        environment.put("CONTROLLER_MANAGER_FLAGS", String.join(" ", flags));
        return this;
    }

    /** Waits generously, and through exceptions, since the machine may be busy. */
    public static ConditionFactory await() {
        return Awaitility.await()
                .atMost(Duration.ofSeconds(Long.getLong("emk.patience.seconds", 120)))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(200))
                .ignoreExceptions();
    }

    public static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the path of a server or of kubectl. */
    public static String binary(String name) {
        String assets = System.getenv("KUBEBUILDER_ASSETS");
        if (assets == null || !Files.isExecutable(Path.of(assets, name))) {
            throw new IllegalStateException(
                    "%s is not in KUBEBUILDER_ASSETS (%s). Install it there.".formatted(name, assets));
        }
        return Path.of(assets, name).toString();
    }

    @Override
    public void beforeAll(ExtensionContext context) throws IOException {
        binary("kube-apiserver");
        dir = Files.createTempDirectory("emk-cluster").toRealPath();
        Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
        environment.put("CONTROL_PLANE_TIMEOUT", "240");
        if (controllers) {
            script("up", dir.toString());
        } else {
            script("up", dir.toString(), "--no-controllers");
        }
        admin = connect(adminKubeconfig());
        if (installed) {
            deploy(features.toArray(String[]::new));
            renewOperatorKubeconfig();
        }
    }

    /** Writes {@link #operatorKubeconfig} for the service account that is installed now. */
    public void renewOperatorKubeconfig() throws IOException {
        String token = kubectl("create", "token", "emk", "-n", "emk-system", "--duration=4h")
                .strip();
        write("operator.kubeconfig", Files.readString(adminKubeconfig()).replaceAll("token: .*", "token: " + token));
    }

    @Override
    public void testFailed(ExtensionContext context, Throwable cause) {
        failed = true;
        System.err.println("The cluster's logs stay in " + dir);
        children.stream().skip(Math.max(0, children.size() - 2)).forEach(it -> System.err.println(it.tail()));
    }

    @Override
    public void afterAll(ExtensionContext context) throws IOException {
        Path used = dir;
        clients.forEach(KubernetesClient::close);
        stop();
        if (used != null && !failed && context.getExecutionException().isEmpty()) {
            try (Stream<Path> files = Files.walk(used)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(it -> it.toFile().delete());
            }
        }
    }

    /** Returns a client with all rights, for setting the scene. */
    public KubernetesClient admin() {
        return admin;
    }

    public Path adminKubeconfig() {
        return dir.resolve("kubeconfig");
    }

    /** Returns a kubeconfig for the shipped service account, which has only the rights in the deployed folders. */
    public Path operatorKubeconfig() {
        return dir.resolve("operator.kubeconfig");
    }

    /** Returns a new client, which is closed with the cluster. */
    public KubernetesClient connect(Path kubeconfig) {
        KubernetesClient client = ClusterOption.connect(kubeconfig);
        clients.add(client);
        return client;
    }

    /** Applies deploy/base with these components, and waits until the CRDs are served. */
    public void deploy(String... folders) {
        Path deploy = dir.resolve("overlay").relativize(PROJECT.resolve("deploy"));
        write("overlay/kustomization.yaml", """
                resources: [%s]
                components: %s
                replicas: [{name: emk, count: 0}]
                """.formatted(
                deploy.resolve("base"), Stream.of(folders).map(deploy::resolve).toList()));
        kubectl("apply", "--server-side", "-k", dir.resolve("overlay").toString());
        awaitCrds();
    }

    /** Waits until every installed CRD is served. */
    public void awaitCrds() {
        await().until(() -> admin.apiextensions().v1().customResourceDefinitions().list().getItems().stream()
                .allMatch(crd -> crd.getStatus().getConditions().stream()
                        .anyMatch(it -> it.getType().equals("Established")
                                && it.getStatus().equals("True"))));
    }

    /** Runs kubectl as admin and returns its standard output. It must succeed. */
    public String kubectl(String... arguments) {
        return tryKubectl("", arguments).orFail().out();
    }

    /** Runs {@code kubectl apply} on manifests. It must succeed. Warnings are in {@link Outcome#err}. */
    public Outcome apply(String yaml) {
        return tryKubectl(yaml, "apply", "-f", "-").orFail();
    }

    /** Runs kubectl as admin with the given standard input, whatever comes of it. */
    public Outcome tryKubectl(String input, String... arguments) {
        List<String> command = new ArrayList<>(
                List.of(binary("kubectl"), "--kubeconfig=" + adminKubeconfig(), "--cache-dir=" + dir.resolve("cache")));
        command.addAll(List.of(arguments));
        return Outcome.of(command, Map.of(), input, dir);
    }

    /** Runs helm, from the PATH, as admin on the namespace emk-system. It must succeed. */
    public String helm(String... arguments) {
        List<String> command =
                new ArrayList<>(List.of("helm", "--kubeconfig=" + adminKubeconfig(), "--namespace=emk-system"));
        command.addAll(List.of(arguments));
        return Outcome.of(command, Map.of(), "", dir).orFail().out();
    }

    /** Creates a namespace in which pods can be created at once. */
    public void createNamespace(String name, Map<String, String> labels) {
        admin.resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .withLabels(labels)
                        .endMetadata()
                        .build())
                .create();
        admin.resource(new ServiceAccountBuilder()
                        .withNewMetadata()
                        .withNamespace(name)
                        .withName("default")
                        .endMetadata()
                        .build())
                .serverSideApply();
    }

    /** Creates a ready node with no kubelet. Allocatable is like {@code cpu=8,memory=32Gi}, with 110 pods by default. */
    public Node createNode(String name, String allocatable, Map<String, String> labels) {
        Map<String, Quantity> amounts = Amounts.toQuantities(Resources.parse(allocatable));
        amounts.putIfAbsent("pods", new Quantity("110"));
        return admin.resource(new NodeBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .addToLabels("kubernetes.io/hostname", name)
                        .addToLabels(labels)
                        .endMetadata()
                        .withNewStatus()
                        .withCapacity(amounts)
                        .withAllocatable(amounts)
                        .addNewCondition()
                        .withType("Ready")
                        .withStatus("True")
                        .endCondition()
                        .endStatus()
                        .build())
                .create();
    }

    /** Kills the API server, and returns when a new one is ready at the same address. */
    public void restartApiServer() {
        script("restart-apiserver", dir.toString());
    }

    /** Starts {@code emk operator} as the shipped service account, and waits until it logs {@code ready}. */
    public OperatorProcess startOperator(String... arguments) {
        return startOperator(operatorKubeconfig(), arguments);
    }

    public OperatorProcess startOperator(Path kubeconfig, String... arguments) {
        OperatorProcess operator = new OperatorProcess(nextLog("operator"), kubeconfig, List.of(arguments));
        children.add(operator);
        operator.start();
        return operator;
    }

    /** Starts another program, such as {@code binary("kube-scheduler")}, that ends with the cluster at the latest. */
    public ChildProcess spawn(List<String> command) {
        ChildProcess child =
                new ChildProcess(nextLog(Path.of(command.get(0)).getFileName().toString()), command);
        children.add(child);
        child.start();
        return child;
    }

    /** Writes a file into the cluster's own folder. */
    public Path write(String name, String text) {
        try {
            Files.createDirectories(dir.resolve(name).getParent());
            return Files.writeString(dir.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path nextLog(String program) {
        return dir.resolve(program + "-" + children.size() + ".log");
    }

    private void script(String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(PROJECT.resolve("tools/control-plane").toString()));
        command.addAll(List.of(arguments));
        Outcome.of(command, environment, "", dir).orFail();
    }

    private synchronized void stop() {
        if (dir != null) {
            children.forEach(ChildProcess::kill);
            script("down", dir.toString());
            dir = null;
        }
    }
}
