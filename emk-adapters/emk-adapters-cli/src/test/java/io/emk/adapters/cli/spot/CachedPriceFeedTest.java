package io.emk.adapters.cli.spot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.emk.adapters.prices.CachedPriceFeed;
import io.emk.adapters.prices.NodePrices;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceFeed;
import io.emk.model.types.offering.PriceFeedException;
import io.emk.model.types.offering.PriceHistory;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class CachedPriceFeedTest {
    private static final Set<String> TYPES = Set.of("large");
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2025-01-01T00:00:00Z"));
    private final InstantSource time = now::get;
    private final Clock clock = time.withZone(ZoneOffset.UTC);

    private PriceHistory prices() {
        return PriceHistory.of(
                List.of(
                        new Price(Offering.spot("large", "a"), new BigDecimal("0.25"), Price.ALWAYS, "test"),
                        new Price(Offering.onDemand("large"), BigDecimal.ONE, Price.ALWAYS, "test")),
                now.get());
    }

    @Test
    void theLastGoodPricesKeepTheirAgeThroughAFailure() {
        AtomicInteger calls = new AtomicInteger();
        PriceFeed flaky = types -> {
            if (calls.incrementAndGet() == 2) {
                throw new PriceFeedException("Down.");
            }
            return prices();
        };
        PriceFeed cache = new CachedPriceFeed(flaky, Duration.ofMinutes(2), MINUTE, clock);

        List<Long> ages = new ArrayList<>();
        for (int minute = 0; minute < 5; minute++) {
            ages.add(Duration.between(cache.read(TYPES).readAt(), now.get()).toMinutes());
            now.set(now.get().plus(MINUTE));
        }

        assertThat(ages).containsExactly(0L, 1L, 2L, 3L, 0L);
        assertThat(calls).hasValue(3);
    }

    @Test
    void aSlowFeedHoldsNobodyUp() {
        CompletableFuture<PriceHistory> answer = new CompletableFuture<>();
        CachedPriceFeed cache = new CachedPriceFeed(types -> answer.join(), MINUTE, Duration.ofMillis(10), clock);

        assertThatThrownBy(() -> cache.read(TYPES)).hasMessage("The price feed has not answered yet.");
        answer.complete(prices());
        await().until(() -> cache.peek(TYPES).offerings().size() == 2);
    }

    @Test
    void aStrangeFailureIsNotQuoted() {
        PriceFeed leaky = types -> {
            throw new IllegalStateException("key=secret");
        };

        assertThatThrownBy(() -> new CachedPriceFeed(leaky, MINUTE, MINUTE, clock).read(TYPES))
                .hasMessage("The price feed failed with java.lang.IllegalStateException.");
    }

    @Test
    void nodesArePricedByTheirLabels() {
        CachedPriceFeed cache = new CachedPriceFeed(types -> prices(), MINUTE, MINUTE, clock);
        cache.read(TYPES);
        NodePrices prices = new NodePrices(cache);
        ClusterNode.Builder node = ClusterNode.builder("n");

        assertThat(prices.apply(node.build())).isEmpty();
        node.labels(Map.of("node.kubernetes.io/instance-type", "large", "topology.kubernetes.io/zone", "a"));
        assertThat(prices.apply(node.build())).hasValue(1);
        assertThat(prices.apply(node.labels(Map.of("eks.amazonaws.com/capacityType", "SPOT"))
                        .build()))
                .hasValue(0.25);
        assertThat(prices.apply(
                        node.labels(Map.of("kubernetes.io/os", "windows")).build()))
                .isEmpty();
        assertThat(prices.apply(node.measure(ClusterNode.HOURLY_PRICE, 7).build()))
                .hasValue(7);
    }
}
