package io.emk.model.replay.internal.spot;

import java.util.List;

/** Runs the spot scaler and its rivals through one scenario. Pure and thread-safe. */
public final class SpotReplay {
    // The discounts that the paper gives for AWS's two kinds of reservation.
    private static final double RESERVED_DISCOUNT = 0.37;
    private static final double CONVERTIBLE_DISCOUNT = 0.26;

    private SpotReplay() {}

    /**
     * Returns the outcomes of {@code on-demand}, {@code reserved}, {@code reserved-convertible}, {@code always-spot},
     * {@code paper}, {@code emk}, the lower bound {@code hindsight} and {@code emk-no-notices}, in that order.
     */
    public static List<SpotOutcome> run(SpotScenario scenario) {
        return List.of(
                fixedFleet("on-demand", scenario, 0),
                fixedFleet("reserved", scenario, RESERVED_DISCOUNT),
                fixedFleet("reserved-convertible", scenario, CONVERTIBLE_DISCOUNT),
                new Simulation(scenario, new PaperPolicy(scenario, true), 0).run("always-spot"),
                new Simulation(scenario, new PaperPolicy(scenario, false), 0).run("paper"),
                new Simulation(scenario, new PlannerPolicy(scenario), scenario.notice).run("emk"),
                Hindsight.of(scenario),
                new Simulation(scenario, new PlannerPolicy(scenario), 0).run("emk-no-notices"));
    }

    // Enough instances for the stream, running before the replay starts, so that no job ever waits.
    private static SpotOutcome fixedFleet(String name, SpotScenario scenario, double discount) {
        double perSecond = (1 - discount) * scenario.steadyCostPerSecond();
        return SpotOutcome.ofBill(name, scenario, scenario.steadyInstances(), i -> perSecond * scenario.lengthOf(i));
    }
}
