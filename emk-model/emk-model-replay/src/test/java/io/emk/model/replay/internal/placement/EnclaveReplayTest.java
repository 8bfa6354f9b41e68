package io.emk.model.replay.internal.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import io.emk.model.policy.placement.enclave.Assignment;
import io.emk.model.policy.placement.enclave.EnclaveScheduler;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.assertj.core.util.DoubleComparator;
import org.junit.jupiter.api.Test;

class EnclaveReplayTest {
    private static final List<EnclaveSnapshot.Slice> SERVERS =
            List.of(new EnclaveSnapshot.Slice(100, 100, 0), new EnclaveSnapshot.Slice(100, 100, 100));

    private static Arrival enclave(int at, int seconds, long most) {
        EnclaveSnapshot.Slice minimum = new EnclaveSnapshot.Slice(most / 2, most / 2, most / 2);
        return new Arrival(
                Duration.ofSeconds(at),
                new EnclaveSnapshot.Request(
                        minimum, new EnclaveSnapshot.Slice(most, most, most), Duration.ofSeconds(seconds)));
    }

    @Test
    void threeContainersOnPaper() {
        List<Arrival> arrivals = List.of(enclave(0, 100, 80), enclave(20, 100, 80), enclave(30, 10, 20));

        // The second waits 80 s for the first, and the third passes it. Only the second's run keeps nobody waiting.
        EnclaveOutcome maximum = EnclaveReplay.run(SERVERS, arrivals, EnclaveScheduler.roundRobin());
        assertThat(maximum.meanDelay()).isCloseTo(80.0 / 3, within(1e-9));
        assertThat(maximum.p95Delay()).isEqualTo(80);
        assertThat(maximum.utility()).isEqualTo(1);
        assertThat(maximum.fragmentation()).isEqualTo(0.5);
        assertThat(maximum.reward()).isCloseTo((2.2 + 3 + 2) / 9, within(1e-9));

        assertThat(EnclaveReplay.run(SERVERS, arrivals, EnclaveScheduler.roundRobinMinimum()))
                .usingRecursiveComparison()
                .withComparatorForType(new DoubleComparator(1e-9), Double.class)
                .isEqualTo(new EnclaveOutcome(3, 0, 0, 0.5, 0.5, 2.5 / 3));
    }

    @Test
    void catchesASchedulerThatOvercommitsOrNeverStarts() {
        List<Arrival> one = List.of(enclave(0, 1, 80));
        assertThatIllegalStateException()
                .isThrownBy(() -> EnclaveReplay.run(SERVERS, one, snapshot -> Optional.of(new Assignment(0, 1))))
                .withMessageContaining("does not fit");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> EnclaveReplay.run(SERVERS, one, snapshot -> Optional.empty()))
                .withMessageContaining("never started");
    }

    @Test
    void reportsOnlyOnTheSecondHalfAtTheStatedLoadAndShare() {
        List<TaskRun> trace = IntStream.range(0, 8000)
                .mapToObj(i -> new TaskRun(Duration.ofSeconds(i), Duration.ofSeconds(i < 4000 ? 100 : 200), 0.125, 0.1))
                .toList();
        for (double load : new double[] {0.8, 3}) {
            List<Arrival> arrivals = new EnclaveExperiment(trace).heldOut(0.25, load, 1);
            assertThat(arrivals).allMatch(it -> it.request().duration().toSeconds() == 200);
            double span = (double) arrivals.get(arrivals.size() - 1).at().toSeconds();
            assertThat(arrivals.size() * 200 / span / 120).isCloseTo(load, within(0.05));
            List<Arrival> enclaves =
                    arrivals.stream().filter(it -> it.request().needsEnclave()).toList();
            assertThat((double) enclaves.size() / arrivals.size()).isCloseTo(0.25, within(0.03));
            assertThat(enclaves.get(0).request().maximum())
                    .isEqualTo(new EnclaveSnapshot.Slice(1000, 800_000_000, 9_350_000));
        }
    }
}
