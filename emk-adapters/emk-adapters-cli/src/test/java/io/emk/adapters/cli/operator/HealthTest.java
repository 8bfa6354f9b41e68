package io.emk.adapters.cli.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.cli.harness.Outcome;
import io.javaoperatorsdk.operator.api.monitoring.Metrics;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HealthTest {
    private boolean stopped;
    private boolean watching = true;
    private long nanos;
    private final Health health = new Health(() -> stopped, () -> watching, () -> nanos);

    @Test
    void aWatchFailsItOnceItHasStoppedOrStayedDisconnected() {
        watching = false;
        pass(4);
        assertThat(health.problem()).isEmpty();
        pass(2);
        assertThat(health.problem()).get().asString().contains("disconnected");

        watching = true;
        assertThat(health.problem()).isEmpty();
        stopped = true;
        assertThat(health.problem()).get().asString().contains("stopped");
    }

    @Test
    void aCycleFailsItWhileItIsStuck() throws Exception {
        Optional<String> meanwhile =
                health.timeControllerExecution(new Metrics.ControllerExecution<Optional<String>>() {
                    @Override
                    public Optional<String> execute() {
                        pass(6);
                        return health.problem();
                    }

                    @Override
                    public String controllerName() {
                        return "emk-quotas";
                    }

                    @Override
                    public String name() {
                        return "reconcile";
                    }

                    @Override
                    public String successTypeName(Optional<String> result) {
                        return "";
                    }

                    @Override
                    public ResourceID resourceID() {
                        return new ResourceID("main");
                    }

                    @Override
                    public Map<String, Object> metadata() {
                        return Map.of();
                    }
                });

        assertThat(meanwhile).get().asString().contains("emk-quotas");
        assertThat(health.problem()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseSerialGC", "-XX:+UseG1GC"})
    void runningOutOfMemoryEndsTheProcessThoughTheErrorIsSwallowed(String collector, @TempDir Path dir) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

        Outcome outcome = Outcome.of(
                List.of(
                        java,
                        "-Xmx32m",
                        collector,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Glutton.class.getName()),
                Map.of(),
                "",
                dir);

        assertThat(outcome.out()).contains("collections do not end it");
        assertThat(outcome.err()).contains("out of memory");
        assertThat(outcome.exitCode()).isEqualTo(1);
    }

    private void pass(int minutes) {
        nanos += Duration.ofMinutes(minutes).toNanos();
    }

    static final class Glutton {
        private static final List<byte[]> KEPT = new ArrayList<>();

        public static void main(String[] args) throws InterruptedException {
            OutOfMemory.endsTheProcess();
            for (int i = 0; i < 5; i++) {
                System.gc();
                Thread.sleep(100);
            }
            System.out.println("Full collections do not end it.");
            try {
                while (KEPT.size() < Integer.MAX_VALUE) {
                    KEPT.add(new byte[1024]);
                }
            } catch (OutOfMemoryError swallowed) {
                Thread.sleep(20_000);
            }
        }
    }
}
