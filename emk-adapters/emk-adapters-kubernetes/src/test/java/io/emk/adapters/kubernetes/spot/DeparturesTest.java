package io.emk.adapters.kubernetes.spot;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DeparturesTest {
    private static final List<Worker> WORKERS = List.of(
            new Worker("a-busy", "one", List.of("10.0.0.1"), true, 0, 30),
            new Worker("b-costly", "one", List.of("10.0.0.2"), true, 5, 30),
            new Worker("c-idle", "one", List.of("10.0.0.3"), true, 0, 30),
            new Worker("d-unready", "one", List.of(), false, 0, 30),
            new Worker("e-elsewhere", "two", List.of("10.0.0.5"), true, 9, 900));

    private static List<String> going(int keep, Set<String> busy, Set<String> noticed, int jobSeconds) {
        return new Departures(WORKERS, busy, noticed, Duration.ofSeconds(jobSeconds))
                .chooseWorkers(keep).stream().map(Worker::name).toList();
    }

    @Test
    void thoseWithNoticeGoFirstAndTheBusyLast() {
        assertThat(going(1, Set.of("10.0.0.1"), Set.of("two"), 1))
                .containsExactly("e-elsewhere", "d-unready", "c-idle", "b-costly");
        assertThat(going(5, Set.of("a-busy"), Set.of("two"), 1)).containsExactly("e-elsewhere");
        assertThat(going(9, Set.of("a-busy"), Set.of(), 600)).isEmpty();
    }

    @Test
    void theReplicaSetIsLeftToItUnlessTheChoiceOrTheGraceMatters() {
        assertThat(going(2, Set.of(), Set.of(), 15)).isEmpty();
        assertThat(going(0, Set.of("a-busy"), Set.of(), 15)).isEmpty();
        assertThat(going(0, Set.of(), Set.of(), 16)).hasSize(5);
    }

    @Test
    void theGraceIsTwoJobsUnlessThePodAsksForMore() {
        Departures departures = new Departures(WORKERS, Set.of(), Set.of(), Duration.ofMillis(60_100));

        assertThat(WORKERS).extracting(departures::graceSeconds).containsExactly(121L, 121L, 121L, 121L, 900L);
    }
}
