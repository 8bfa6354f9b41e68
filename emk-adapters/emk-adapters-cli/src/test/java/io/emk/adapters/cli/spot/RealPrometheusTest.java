package io.emk.adapters.cli.spot;

import static io.emk.adapters.cli.harness.ControlPlane.await;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.emk.adapters.cli.harness.ControlPlane;
import io.emk.adapters.queues.Prometheus;
import io.emk.model.policy.spot.JobQueueException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("servers")
class RealPrometheusTest {
    @RegisterExtension
    final StubServer remoteStore = new StubServer();

    @Test
    void aSumThatLacksARemoteStoreIsNotTakenAsWhole(@TempDir Path folder) throws Exception {
        remoteStore.reply(503, "down");
        Path config = Files.writeString(
                folder.resolve("prometheus.yml"),
                "remote_read: [{url: '%s', read_recent: true}]".formatted(remoteStore.address()));
        String address = "127.0.0.1:" + ControlPlane.freePort();
        Process server = new ProcessBuilder(
                        Objects.requireNonNull(
                                System.getenv("EMK_PROMETHEUS"), "Set EMK_PROMETHEUS to Prometheus' program."),
                        "--config.file=" + config,
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--web.listen-address=" + address)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        try {
            Prometheus prometheus = new Prometheus(URI.create("http://" + address));
            await().until(() -> prometheus.query("vector(3)").get(0).value() == 3);

            assertThatThrownBy(() -> prometheus.query("sum(backlog) or vector(0)"))
                    .isInstanceOf(JobQueueException.class)
                    .hasMessageContaining("may be partial");
        } finally {
            server.destroyForcibly().waitFor();
        }
    }
}
