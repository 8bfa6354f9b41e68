package io.emk.adapters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EmkTest {
    @Test
    void helpIsAResult() {
        EmkRun run = EmkRun.of("replay", "quotas", "--help");

        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("emk replay quotas");
        assertThat(run.err()).isEmpty();
    }

    @Test
    void badUsageExitsWithTwo() {
        EmkRun.of().assertRefused("Missing required subcommand", "Usage: emk");
        EmkRun.of("replay").assertRefused("Usage: emk replay");
        EmkRun.of("alocate").assertRefused("'alocate'", "emk --help");
    }
}
