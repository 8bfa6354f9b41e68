package io.emk.adapters.cli.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressTest {
    @Test
    void printsOnceInTwoSeconds() {
        List<String> lines = new ArrayList<>();
        AtomicLong nanos = new AtomicLong();
        Progress progress = new Progress("Replaying", lines::add, nanos::get);

        for (int second = 1; second <= 5; second++) {
            nanos.set(second * 1_000_000_000L);
            progress.accept(second / 8.0);
        }

        assertThat(lines).containsExactly("Replaying: 25%", "Replaying: 50%");
    }
}
