package io.emk.model.replay.internal.spot;

import io.emk.model.types.offering.Offering;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Map;

/**
 * A lower bound on the cost of any policy that decides once a cycle and has no late job. Each job runs at the best rate
 * of any cycle between its arrival and its deadline, with no start-up, no idle replica and no instance limit.
 */
final class Hindsight {
    private Hindsight() {}

    static SpotOutcome of(SpotScenario scenario) {
        int count = scenario.cycles();
        double[] costPerJob = new double[count];
        Arrays.setAll(costPerJob, cycle -> bestCostPerJob(scenario, cycle));
        int reach = (int) Math.ceil(scenario.tolerance / scenario.cycle);
        double[] costs = new double[count];
        // The cycles within reach that no later one undercuts, so the first is the cheapest.
        Deque<Integer> candidates = new ArrayDeque<>();
        int next = 0;
        for (int cycle = 0; cycle < count; cycle++) {
            for (; next < count && next <= cycle + reach; next++) {
                while (!candidates.isEmpty() && costPerJob[candidates.getLast()] >= costPerJob[next]) {
                    candidates.removeLast();
                }
                candidates.addLast(next);
            }
            if (candidates.getFirst() < cycle) {
                candidates.removeFirst();
            }
            costs[cycle] = scenario.arrivalRate * scenario.lengthOf(cycle) * costPerJob[candidates.getFirst()];
        }
        return SpotOutcome.ofBill("hindsight", scenario, 0, cycle -> costs[cycle]);
    }

    private static double bestCostPerJob(SpotScenario scenario, int cycle) {
        double best = Double.POSITIVE_INFINITY;
        for (Map.Entry<Offering, Supply> entry : scenario.supplies.entrySet()) {
            double maxPrice = scenario.onDemandEquivalent(entry.getKey());
            double hourly =
                    bestMeanPrice(entry.getValue(), maxPrice, scenario.startOf(cycle), scenario.startOf(cycle + 1));
            best = Math.min(best, hourly / 3600 / scenario.throughput(entry.getKey()));
        }
        return best;
    }

    // An instance lives from the start of the cycle to its end, or to any moment at which the market takes some back.
    private static double bestMeanPrice(Supply supply, double maxPrice, double from, double until) {
        double best = Double.POSITIVE_INFINITY;
        double paid = 0;
        for (double now = from; now < until && supply.limitAt(now, Double.MAX_VALUE) > 0; ) {
            double next = Math.min(until, supply.nextChangeAfter(now));
            paid += supply.priceAt(now) * (next - now);
            if (next == until
                    || supply.limitAt(next, maxPrice) < supply.limitAt(now, maxPrice)
                    || supply.limitAt(next, Double.MAX_VALUE) < supply.limitAt(now, Double.MAX_VALUE)) {
                best = Math.min(best, paid / (next - from));
            }
            now = next;
        }
        return best;
    }
}
