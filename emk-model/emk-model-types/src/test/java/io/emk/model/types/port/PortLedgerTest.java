package io.emk.model.types.port;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.emk.model.types.port.PortClaim.State;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PortLedgerTest {
    private static PortClaim.Builder claim(String name, int order, State state) {
        return PortClaim.builder(31000, new ServiceId("lab", name))
                .order(order)
                .state(state)
                .uid("uid-" + name);
    }

    private static PortLedger ledger(PortClaim.Builder first, PortClaim.Builder second) {
        return PortLedger.empty("lab").withClaims(List.of(first.build(), second.build()));
    }

    @Test
    void stacksAreOldestFirst() {
        PortLedger ledger = ledger(
                claim("b", 2, State.HOLDING), claim("a", 1, State.WAITING).spare(32767));
        assertThat(ledger.stack(31000)).extracting(PortClaim::currentPort).containsExactly(32767, 31000);
        assertThat(ledger.holder(31000)).contains(ledger.stack(31000).get(1));
        assertThat(ledger.waiting(31000)).containsExactly(ledger.stack(31000).get(0));
        assertThat(ledger.holder(31001)).isEmpty();
    }

    @Test
    void anImpossibleStackIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ledger(claim("a", 1, State.HOLDING), claim("b", 2, State.HOLDING)))
                .withMessageContaining("two holding claims");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ledger(claim("a", 1, State.HOLDING), claim("a", 2, State.PENDING)))
                .withMessageContaining("two claims by lab/a");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ledger(claim("a", 1, State.HOLDING), claim("b", 1, State.PENDING)))
                .withMessageContaining("two claims of order 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> claim("a", 1, State.WAITING).build())
                .withMessageContaining("no spare port");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "30000", "32767-30000", "0-10", "30000-70000", "a-b"})
    void aBadRangeIsRefused(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> PortRange.parse(text));
    }

    @Test
    void aRangeReadsWhatItWrites() {
        assertThat(PortRange.parse(PortRange.KUBERNETES_DEFAULT.toString())).isEqualTo(new PortRange(30000, 32767));
    }
}
