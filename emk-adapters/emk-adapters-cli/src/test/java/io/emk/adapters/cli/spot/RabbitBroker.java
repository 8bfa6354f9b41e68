package io.emk.adapters.cli.spot;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.emk.adapters.cli.harness.ChildProcess;
import io.emk.adapters.cli.harness.ControlPlane;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;

/** A real RabbitMQ on loopback, from the installation in EMK_RABBITMQ, with its own epmd and its own folder. */
final class RabbitBroker {
    static final String PASSWORD = "made-up-password";

    final URI address;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final int amqpPort = ControlPlane.freePort();
    private final ChildProcess epmd;
    private final ChildProcess server;

    /** Starts the broker. Both processes end with the cluster at the latest. */
    RabbitBroker(ControlPlane cluster) {
        Path prefix = Path.of(Objects.requireNonNull(
                System.getenv("EMK_RABBITMQ"), "Set EMK_RABBITMQ to the folder that holds bin/epmd and lib/rabbitmq."));
        int port = ControlPlane.freePort();
        String epmdPort = String.valueOf(ControlPlane.freePort());
        address = URI.create("http://127.0.0.1:" + port);
        Path config = cluster.write("rabbitmq.conf", """
                listeners.tcp.1 = 127.0.0.1:%d
                management.tcp.ip = 127.0.0.1
                management.tcp.port = %d
                distribution.listener.interface = 127.0.0.1
                collect_statistics_interval = 200
                log.console = true
                log.file = false
                """.formatted(amqpPort, port));
        Path folder = config.getParent();
        epmd = cluster.spawn(
                List.of(prefix.resolve("bin/epmd").toString(), "-address", "127.0.0.1", "-port", epmdPort));
        server = cluster.spawn(List.of(
                "env",
                "PATH=" + prefix.resolve("bin") + ":" + System.getenv("PATH"),
                "HOME=" + folder,
                "ERL_EPMD_ADDRESS=127.0.0.1",
                "ERL_EPMD_PORT=" + epmdPort,
                "ERL_CRASH_DUMP=" + folder.resolve("erl_crash.dump"),
                "ERL_FLAGS=-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}",
                // Makes the script become the server rather than fork it, so that there is one process to end.
                "RUNNING_UNDER_SYSTEMD=true",
                "RABBITMQ_NODENAME=emk@localhost",
                "RABBITMQ_DIST_PORT=" + ControlPlane.freePort(),
                "RABBITMQ_CONF_ENV_FILE=" + cluster.write("rabbitmq-env.conf", ""),
                "RABBITMQ_CONFIG_FILE=" + config,
                "RABBITMQ_ENABLED_PLUGINS_FILE=" + cluster.write("enabled_plugins", "[rabbitmq_management]."),
                "RABBITMQ_MNESIA_BASE=" + folder.resolve("rabbitmq"),
                "RABBITMQ_LOG_BASE=" + folder.resolve("rabbitmq"),
                prefix.resolve("lib/rabbitmq/sbin/rabbitmq-server").toString()));
    }

    /** Waits for the broker, and adds the user {@code emk}, who may only watch. */
    void awaitReady() {
        server.awaitLog("Server startup complete");
        call("PUT", "users/emk", "{\"password\": \"" + PASSWORD + "\", \"tags\": \"monitoring\"}");
        call("PUT", "permissions/%2F/emk", "{\"configure\": \"^$\", \"write\": \"^$\", \"read\": \"^$\"}");
    }

    void declare(String queue, String type) {
        call("PUT", "queues/%2F/" + queue, "{\"durable\": true, \"arguments\": {\"x-queue-type\": \"" + type + "\"}}");
    }

    void publish(String queue, int messages, Instant timestamp) {
        String message = """
                {"routing_key": "%s", "payload": "job", "payload_encoding": "string", "properties": {"timestamp": %d}}""".formatted(queue, timestamp.getEpochSecond());
        for (int i = 0; i < messages; i++) {
            call("POST", "exchanges/%2F/amq.default/publish", message);
        }
    }

    /** Takes and acknowledges the messages, as the workers would. */
    void consume(String queue) {
        call(
                "POST",
                "queues/%2F/" + queue + "/get",
                "{\"count\": 1000, \"ackmode\": \"ack_requeue_false\", \"encoding\": \"auto\"}");
    }

    /** Takes one message from 127.0.0.1 and never acknowledges it, as a busy worker does. */
    Connection startJob(String queue) throws IOException, TimeoutException {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost("127.0.0.1");
        factory.setPort(amqpPort);
        Connection connection = factory.newConnection();
        assertThat(connection.createChannel().basicGet(queue, false)).isNotNull();
        return connection;
    }

    void call(String method, String path, String json) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(address + "/api/" + path))
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString("guest:guest".getBytes(StandardCharsets.UTF_8)))
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(json))
                .build();
        HttpResponse<String> reply =
                http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        assertThat(reply.statusCode()).as(reply.body()).isLessThan(300);
    }

    // The broker first, since it would start another epmd.
    void stop() {
        server.kill();
        epmd.kill();
    }
}
