package io.emk.adapters.operator.ports;

import io.emk.adapters.kubernetes.ports.PortLedgerResource;
import io.emk.adapters.spec.internal.PortLedgerSpec.Claim;
import io.emk.model.types.port.PortClaim.State;
import io.javaoperatorsdk.operator.processing.event.source.filter.OnUpdateFilter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Picks out the claims that call for prompt repairs: all but those of undisturbed holders. As a filter it keeps the
 * recording of one new holder from starting the next repair, which would rewrite the ledger for each Service of a burst.
 */
final class OpenClaims implements OnUpdateFilter<PortLedgerResource> {
    static Stream<Claim> of(PortLedgerResource ledger) {
        return ledger.getSpec().claims.stream()
                .filter(claim -> !State.HOLDING.toString().equals(claim.state) || claim.targets != null);
    }

    @Override
    public boolean accept(PortLedgerResource after, PortLedgerResource before) {
        return !summary(after).equals(summary(before));
    }

    private static List<List<?>> summary(PortLedgerResource ledger) {
        return of(ledger)
                .<List<?>>map(claim ->
                        Arrays.asList(claim.port, claim.order, claim.state, claim.since, claim.spare, claim.targets))
                .toList();
    }
}
