package io.emk.adapters.cli.harness;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code emk operator} in a JVM of its own, so that a test can kill it. */
public final class OperatorProcess extends ChildProcess {
    private static final Pattern ADDRESS = Pattern.compile("Probes and metrics are on (\\S+)");

    OperatorProcess(Path logFile, Path kubeconfig, List<String> arguments) {
        super(logFile, command(kubeconfig, arguments));
    }

    /** Returns the command line, for a test that expects the operator not to start. */
    public static List<String> command(Path kubeconfig, List<String> arguments) {
        return java(
                "io.emk.adapters.cli.Emk",
                Stream.concat(Stream.of("operator", "--kubeconfig", kubeconfig.toString()), arguments.stream())
                        .toList());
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
