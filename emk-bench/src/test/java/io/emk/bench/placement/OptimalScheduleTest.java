package io.emk.bench.placement;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.model.policy.placement.enclave.EnclaveScheduler;
import io.emk.model.policy.placement.enclave.EnclaveSnapshot;
import io.emk.model.replay.internal.placement.Arrival;
import io.emk.model.replay.internal.placement.EnclaveReplay;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class OptimalScheduleTest {
    private static final Duration SLOT = Duration.ofSeconds(10);
    private static final List<EnclaveSnapshot.Slice> SERVERS =
            List.of(new EnclaveSnapshot.Slice(10, 10, 0), new EnclaveSnapshot.Slice(10, 10, 10));

    private static Arrival arrival(int at, int slots, long size, long epc) {
        EnclaveSnapshot.Slice slice = new EnclaveSnapshot.Slice(size, size, epc);
        return new Arrival(SLOT.multipliedBy(at), new EnclaveSnapshot.Request(slice, slice, SLOT.multipliedBy(slots)));
    }

    @Test
    void foresightHoldsALongEnclaveBackForTwoShortOnes() {
        List<Arrival> arrivals =
                List.of(arrival(0, 5, 1, 10), arrival(1, 1, 1, 5), arrival(1, 1, 1, 5), arrival(0, 9, 10, 0));
        double online =
                EnclaveReplay.run(SERVERS, arrivals, EnclaveScheduler.topsis()).meanDelay();
        assertThat(online).isEqualTo(80.0 / 4);
        assertThat(OptimalSchedule.meanDelay(SERVERS, arrivals, SLOT, online)).isEqualTo(20.0 / 4);
    }

    @Test
    void matchesAnExhaustiveSearch() {
        Random random = new Random(3);
        for (int round = 0; round < 8; round++) {
            List<Arrival> arrivals = new ArrayList<>();
            for (int i = 0; i < 5; i++) {
                arrivals.add(arrival(
                        random.nextInt(2), 1 + random.nextInt(3), 4 + random.nextInt(5), 6L * random.nextInt(2)));
            }
            double online = EnclaveReplay.run(SERVERS, arrivals, EnclaveScheduler.roundRobin())
                    .meanDelay();
            EnclaveSnapshot.Slice[][] free = new EnclaveSnapshot.Slice[2][20];
            Arrays.fill(free[0], SERVERS.get(0));
            Arrays.fill(free[1], SERVERS.get(1));
            int slots = 0;
            while (!allStart(arrivals, free, slots)) {
                slots++;
            }
            assertThat(OptimalSchedule.meanDelay(SERVERS, arrivals, SLOT, online))
                    .isEqualTo(10.0 * slots / 5);
        }
    }

    private static boolean allStart(List<Arrival> arrivals, EnclaveSnapshot.Slice[][] free, int slotsToSpare) {
        if (arrivals.isEmpty()) {
            return true;
        }
        EnclaveSnapshot.Request request = arrivals.get(0).request();
        for (int server = 0; server < free.length; server++) {
            for (int wait = 0; wait <= slotsToSpare; wait++) {
                EnclaveSnapshot.Slice[][] left = {free[0].clone(), free[1].clone()};
                int from = (int) arrivals.get(0).at().dividedBy(SLOT) + wait;
                boolean fits = true;
                for (int slot = from; fits && slot < from + request.duration().dividedBy(SLOT); slot++) {
                    fits = slot < left[server].length && request.minimum().fitsIn(left[server][slot]);
                    if (fits) {
                        left[server][slot] = left[server][slot].minus(request.minimum());
                    }
                }
                if (fits && allStart(arrivals.subList(1, arrivals.size()), left, slotsToSpare - wait)) {
                    return true;
                }
            }
        }
        return false;
    }
}
