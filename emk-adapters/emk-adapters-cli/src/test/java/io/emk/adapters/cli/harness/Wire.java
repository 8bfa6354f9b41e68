package io.emk.adapters.cli.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;

/** The network between one operator and the API server. It can keep a request back, or stop carrying anything. */
public final class Wire implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Socket> kept = new CompletableFuture<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private final CompletableFuture<String> answer = new CompletableFuture<>();
    private final Path kubeconfig;
    private volatile String toKeep;
    private volatile boolean cut;

    public Wire(ControlPlane cluster) throws Exception {
        kubeconfig = cluster.write(
                "wire-" + listener.getLocalPort(),
                Files.readString(cluster.operatorKubeconfig())
                        .replaceAll("https://[0-9.:]+", "http://127.0.0.1:" + listener.getLocalPort()));
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, SSLUtils.trustManagers(cluster.admin().getConfiguration()), null);
        int port = cluster.admin().getMasterUrl().getPort();
        var unused = threads.submit(() -> {
            while (true) {
                Socket operator = listener.accept();
                Socket server = tls.getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), port);
                sockets.addAll(List.of(operator, server));
                threads.execute(() -> carry(operator, server));
                threads.execute(() -> carry(server, operator));
            }
        });
    }

    /** Returns the shipped service account's kubeconfig, through this wire. */
    public Path kubeconfig() {
        return kubeconfig;
    }

    /** Keeps back the next request that starts with this text. */
    public void keep(String requestLine) {
        toKeep = requestLine;
    }

    public boolean hasKept() {
        return kept.isDone();
    }

    /** Delivers the request that was kept, and returns the first line of the answer. */
    public String deliver() {
        released.complete(null);
        return answer.orTimeout(1, TimeUnit.MINUTES).join();
    }

    /** Closes every connection, as the API server does to a watch that has run its time. New ones are carried. */
    public void hangUp() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    /** Drops all traffic from now on, and closes no connection. */
    public void cut() {
        cut = true;
    }

    private void carry(Socket from, Socket to) {
        byte[] buffer = new byte[1 << 16];
        try (from;
                to) {
            for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
                String text = new String(buffer, 0, length, UTF_8);
                if (toKeep != null && text.startsWith(toKeep) && kept.complete(to)) {
                    released.join();
                } else if (from.equals(kept.getNow(null))) {
                    answer.complete(text.lines().findFirst().orElse(""));
                }
                if (!cut) {
                    to.getOutputStream().write(buffer, 0, length);
                }
            }
        } catch (IOException closed) {
            // Either end has gone, and the other is closed with it.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        released.complete(null);
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdownNow();
    }
}
