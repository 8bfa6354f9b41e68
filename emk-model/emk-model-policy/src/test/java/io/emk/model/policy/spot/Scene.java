package io.emk.model.policy.spot;

import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceHistory;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The paper's workload on two zones, where one instance finishes 12,000 jobs a cycle and costs 1 on demand. */
final class Scene {
    static final Offering A = Offering.spot("large", "a");
    static final Offering B = Offering.spot("large", "b");
    static final Offering ON_DEMAND = Offering.onDemand("large");

    final SpotSettings.Builder settings = SpotSettings.builder()
            .startUp(Duration.ZERO)
            .offering(A, 30)
            .offering(B, 30)
            .offering(ON_DEMAND, 30);
    final Map<Offering, Instances> instances = new HashMap<>();
    final Map<Offering, Integer> noticed = new HashMap<>();
    Instant now = Instant.parse("2025-01-01T12:00:00Z");
    Duration priceAge = Duration.ZERO;

    private final List<Price> prices =
            new ArrayList<>(List.of(new Price(ON_DEMAND, BigDecimal.ONE, Price.ALWAYS, "test")));
    private SpotState state = SpotState.EMPTY;
    private int replicas;

    Scene price(Offering offering, String dollars) {
        return price(offering, dollars, 0);
    }

    Scene price(Offering offering, String dollars, int hoursAgo) {
        prices.add(new Price(offering, new BigDecimal(dollars), now.minusSeconds(3600L * hoursAgo), "test"));
        return this;
    }

    SpotPlan cycle(long backlog, int oldestMinutes) {
        return cycle(QueueReading.of(backlog).withOldest(now.minusSeconds(60L * oldestMinutes)));
    }

    /** Plans with a reading, or null for an unreadable queue. Then a cycle passes, and all that was planned is ready. */
    SpotPlan cycle(QueueReading reading) {
        SpotSnapshot.Builder snapshot = SpotSnapshot.builder(now)
                .prices(PriceHistory.of(prices, now.minus(priceAge)))
                .replicas(replicas, replicas);
        instances.forEach(snapshot::instances);
        noticed.forEach(snapshot::noticed);
        noticed.clear();
        SpotPlan plan = new SpotPlanner(settings.build())
                .plan((reading == null ? snapshot : snapshot.queue(reading)).build(), state);
        plan.instances()
                .forEach((offering, change) -> instances.put(offering, new Instances(change.after(), change.after())));
        replicas = plan.replicas().after();
        state = plan.state();
        now = now.plus(settings.build().cycle());
        return plan;
    }

    /** Gives the action, the replicas, and the instances of each spot offering and then on demand. */
    static String summary(SpotPlan plan) {
        return plan.action() + " " + plan.replicas().after() + " "
                + plan.instances().values().stream().map(SpotPlan.Change::after).toList();
    }
}
