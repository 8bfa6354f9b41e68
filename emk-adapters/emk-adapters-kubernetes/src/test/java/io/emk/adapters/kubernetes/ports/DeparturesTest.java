package io.emk.adapters.kubernetes.ports;

import static org.assertj.core.api.Assertions.assertThat;

import io.emk.adapters.kubernetes.Informers;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeparturesTest {
    @Test
    void keepersOnTheSameInformersAddOneListenerBetweenThem() {
        try (Informers informers = Informers.ofSaved(List.of())) {
            assertThat(Departures.of(informers.borrow(), Clock.systemUTC()))
                    .isSameAs(Departures.of(informers, Clock.systemUTC()));
        }
    }
}
