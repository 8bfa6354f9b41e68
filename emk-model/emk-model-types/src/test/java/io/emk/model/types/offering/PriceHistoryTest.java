package io.emk.model.types.offering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class PriceHistoryTest {
    private static final Instant NOON = Instant.parse("2025-01-01T12:00:00Z");
    private static final Offering A = Offering.spot("large", "a");

    private static Price price(Offering offering, String dollars, int hour) {
        return new Price(offering, new BigDecimal(dollars), NOON.plusSeconds(3600L * hour), "row " + dollars);
    }

    @Test
    void aPriceHoldsUntilTheNextWhateverTheOrderAndRepeats() {
        PriceHistory history =
                PriceHistory.of(List.of(price(A, "3", 2), price(A, "1.0", 0), price(A, "1.00", 0)), NOON);

        assertThat(history.prices(A)).extracting(p -> p.hourly().toString()).containsExactly("1", "3");
        assertThat(history.at(A, NOON.minusNanos(1))).isEmpty();
        assertThat(history.at(A, NOON.plusSeconds(7199)).orElseThrow().hourly()).isEqualByComparingTo("1");
        assertThat(history.at(A, NOON.plusSeconds(7200)).orElseThrow().hourly()).isEqualByComparingTo("3");
    }

    @Test
    void volatilityIsWeightedByTimeAndSeesNoFuture() {
        PriceHistory history = PriceHistory.of(List.of(price(A, "1", 0), price(A, "3", 2), price(A, "9", 5)), NOON);

        assertThat(history.volatility(A, NOON, NOON.plusSeconds(7200))).isZero();
        // An hour at 1 and an hour at 3: the mean is 2 and the deviation 1.
        assertThat(history.volatility(A, NOON.plusSeconds(3600), NOON.plusSeconds(10_800)))
                .isCloseTo(0.5, within(1e-12));
    }

    @Test
    void aRegionalPriceHoldsInEveryZoneOfItsOwnMarket() {
        PriceHistory history = PriceHistory.of(List.of(price(Offering.onDemand("large"), "2", 0)), NOON);

        assertThat(history.at(new Offering("large", "a", Market.ON_DEMAND), NOON))
                .isPresent();
        assertThat(history.at(A, NOON)).isEmpty();
    }

    @Test
    void zeroAndAmbiguousPricesAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> price(A, "0.000", 0))
                .withMessageContaining("large spot in a is 0");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PriceHistory.of(List.of(price(A, "1", 0), price(A, "2", 0)), NOON))
                .withMessageContaining("ambiguous: 1 (row 1) and 2 (row 2)");
    }
}
