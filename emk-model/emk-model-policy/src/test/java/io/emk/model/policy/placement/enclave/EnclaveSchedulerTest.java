package io.emk.model.policy.placement.enclave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class EnclaveSchedulerTest {
    private static final EnclaveSnapshot.Slice PLAIN = new EnclaveSnapshot.Slice(100, 100, 0);
    private static final EnclaveSnapshot.Slice SGX = new EnclaveSnapshot.Slice(100, 100, 100);
    private static final EnclaveSnapshot.Request WEB = new EnclaveSnapshot.Request(
            new EnclaveSnapshot.Slice(10, 10, 0), new EnclaveSnapshot.Slice(20, 20, 0), Duration.ofMinutes(1));
    private static final EnclaveSnapshot.Request VAULT = new EnclaveSnapshot.Request(
            new EnclaveSnapshot.Slice(10, 20, 5), new EnclaveSnapshot.Slice(20, 20, 20), Duration.ofMinutes(1));

    private static EnclaveSnapshot quiet(EnclaveSnapshot.Request request, EnclaveSnapshot.Server... servers) {
        return new EnclaveSnapshot(request, List.of(servers), EnclaveSnapshot.Slice.NONE, EnclaveSnapshot.Slice.NONE);
    }

    @Test
    void utilityWeighsEpcAsMuchAsCpuAndMemoryTogether() {
        assertThat(VAULT.utility(0)).isEqualTo(0.5 / 4 + 1.0 / 4 + 0.25 / 2);
        assertThat(VAULT.utility(1)).isEqualTo(1);
        assertThat(WEB.utility(0)).isEqualTo(0.75);
    }

    @Test
    void onlySlicesThatFitAreOffered() {
        EnclaveSnapshot.Server nearlyFull =
                new EnclaveSnapshot.Server("b", SGX, new EnclaveSnapshot.Slice(85, 0, 0), 1);
        assertThat(quiet(VAULT, EnclaveSnapshot.Server.idle("a", PLAIN), nearlyFull)
                        .feasible())
                .containsExactly(new Assignment(1, 0.5), new Assignment(1, 0));
    }

    @Test
    void roundRobinTakesTurnsByNameAndSkipsServersWithoutRoomForItsSlice() {
        EnclaveSnapshot snapshot = quiet(
                WEB,
                EnclaveSnapshot.Server.idle("c", PLAIN),
                new EnclaveSnapshot.Server("b", PLAIN, new EnclaveSnapshot.Slice(85, 0, 0), 1),
                EnclaveSnapshot.Server.idle("a", PLAIN));
        EnclaveScheduler maximum = EnclaveScheduler.roundRobin();
        EnclaveScheduler minimum = EnclaveScheduler.roundRobinMinimum();
        for (int server : new int[] {2, 0, 2}) {
            assertThat(maximum.choose(snapshot)).contains(new Assignment(server, 1));
        }
        for (int server : new int[] {2, 1, 0, 2}) {
            assertThat(minimum.choose(snapshot)).contains(new Assignment(server, 0));
        }
        assertThat(maximum.choose(quiet(VAULT, EnclaveSnapshot.Server.idle("a", PLAIN))))
                .isEmpty();
    }

    @Test
    void topsisConsolidatesAndIsGenerousUntilOthersWait() {
        EnclaveSnapshot.Slice some = new EnclaveSnapshot.Slice(10, 10, 0);
        List<EnclaveSnapshot.Server> servers = List.of(
                EnclaveSnapshot.Server.idle("a", PLAIN),
                new EnclaveSnapshot.Server("b", SGX, some, 1),
                new EnclaveSnapshot.Server("c", PLAIN, some, 1));
        EnclaveScheduler topsis = EnclaveScheduler.topsis();
        assertThat(topsis.choose(
                        new EnclaveSnapshot(WEB, servers, EnclaveSnapshot.Slice.NONE, EnclaveSnapshot.Slice.NONE)))
                .contains(new Assignment(2, 1));
        assertThat(topsis.choose(new EnclaveSnapshot(WEB, servers, some, some))).contains(new Assignment(2, 0));
    }

    @Test
    void refusesAMinimumAboveTheMaximum() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new EnclaveSnapshot.Request(SGX, PLAIN, Duration.ofMinutes(1)))
                .withMessageContaining("above the maximum");
    }
}
