package io.emk.bench.decision;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("large")
final class HeapTest {
    @Test
    void aMillionTenantsAreDecidedInOneGibibyte() throws Exception {
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseG1GC",
                        "-Xmx1g",
                        "-cp",
                        System.getProperty("java.class.path"),
                        TwoCycles.class.getName())
                .redirectErrorStream(true)
                .start();

        String output = new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(output.lines()).endsWith("1000000 quotas", "1000000 quotas");
        assertThat(jvm.waitFor()).isZero();
    }

    static final class TwoCycles {
        private TwoCycles() {}

        public static void main(String[] args) {
            BusyPool pool = new BusyPool(1_000_000);
            for (int cycle = 0; cycle < 2; cycle++) {
                System.out.println(BusyPool.newPlanner()
                                .plan(pool.snapshot, pool.state)
                                .tenants()
                                .size() + " quotas");
            }
        }
    }
}
