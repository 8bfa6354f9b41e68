package io.emk.adapters.cli.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * {@code emk operator} in a JVM of its own, so that a test can kill it. To try the tests on another build, such as a
 * release, name its jar in the system property {@code emk.operator.jar}, and check out its deploy/crds.
 */
public final class OperatorProcess extends ChildProcess {
    private static final Pattern ADDRESS = Pattern.compile("Probes and metrics are on (\\S+)");

    OperatorProcess(Path logFile, Path kubeconfig, List<String> arguments) {
        super(logFile, command(kubeconfig, arguments));
    }

    /** Returns the command line, for a test that expects the operator not to start. */
    public static List<String> command(Path kubeconfig, List<String> arguments) {
        List<String> all = Stream.concat(
                        Stream.of("operator", "--kubeconfig", kubeconfig.toString()), arguments.stream())
                .toList();
        String jar = System.getProperty("emk.operator.jar");
        return jar == null ? java("io.emk.adapters.cli.Emk", all) : java(jar, mainClassOf(jar), all);
    }

    private static String mainClassOf(String jar) {
        try (JarFile file = new JarFile(jar)) {
            return file.getManifest().getMainAttributes().getValue("Main-Class");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts the operator and waits until it logs {@code ready}. */
    @Override
    public void start() {
        super.start();
        awaitLog("\\bready$");
    }

    /** Fetches a path, such as {@code /metrics}, from the operator's server of probes. */
    public HttpResponse<String> get(String path) throws IOException, InterruptedException {
        String address =
                ADDRESS.matcher(log()).results().findFirst().orElseThrow().group(1);
        return HttpClient.newHttpClient()
                .send(HttpRequest.newBuilder(URI.create(address + path)).build(), HttpResponse.BodyHandlers.ofString());
    }
}
