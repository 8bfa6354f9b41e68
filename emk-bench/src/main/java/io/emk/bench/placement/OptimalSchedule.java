package io.emk.bench.placement;

import io.emk.model.policy.placement.enclave.EnclaveSnapshot.Slice;
import io.emk.model.replay.internal.placement.Arrival;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Optimisation;
import org.ojalgo.optimisation.Variable;
import org.ojalgo.optimisation.integer.IntegerStrategy;

/**
 * The least mean delay that a scheduler with full foresight can reach, as a mixed-integer programme with one binary
 * variable for each container, server and starting slot. A larger slice never shortens a wait, so all get their minimum.
 */
final class OptimalSchedule {
    private record Start(Variable chosen, int container, int server, long from, long until) {}

    private OptimalSchedule() {}

    /**
     * Returns the optimum in seconds.
     *
     * @param arrivals with times and durations in whole slots
     * @param known a mean delay that some schedule reaches, in seconds, which limits how late a start need be tried
     */
    static double meanDelay(List<Slice> servers, List<Arrival> arrivals, Duration slot, double known) {
        long longestWait =
                Math.min((long) Math.ceil(known * arrivals.size() / slot.toSeconds()), serialWait(arrivals, slot));
        ExpressionsBasedModel model = new ExpressionsBasedModel();
        List<Start> starts = new ArrayList<>();
        for (int container = 0; container < arrivals.size(); container++) {
            Arrival arrival = arrivals.get(container);
            Expression startsOnce = model.addExpression().level(1);
            Slice slice = arrival.request().minimum();
            for (int server = 0; server < servers.size(); server++) {
                for (long wait = 0; wait <= longestWait && slice.fitsIn(servers.get(server)); wait++) {
                    Variable chosen = model.addVariable().binary().weight(wait);
                    startsOnce.set(chosen, 1);
                    long from = arrival.at().dividedBy(slot) + wait;
                    starts.add(new Start(
                            chosen,
                            container,
                            server,
                            from,
                            from + arrival.request().duration().dividedBy(slot)));
                }
            }
        }
        for (int server = 0; server < servers.size(); server++) {
            int index = server;
            List<Start> here =
                    starts.stream().filter(start -> start.server() == index).toList();
            limit(model, here, smallestMisfits(arrivals, servers.get(server)));
        }
        // One thread, so that runs repeat. This fractionality turns Gomory cuts off, which only slow these models.
        model.options.integer(IntegerStrategy.newConfigurable()
                .withParallelism(() -> 1)
                .withGMICutConfiguration(new IntegerStrategy.GMICutConfiguration().withFractionality(0.5)));
        Optimisation.Result result = model.minimise();
        if (!result.getState().isOptimal()) {
            throw new IllegalStateException(
                    "The solver ended as %s, with no proof of an optimum.".formatted(result.getState()));
        }
        double optimum = Math.rint(result.getValue()) * slot.toSeconds() / arrivals.size();
        if (optimum > known + 1e-9) {
            throw new IllegalStateException(
                    "The solver's optimum, %s s, is above a known %s s.".formatted(optimum, known));
        }
        return optimum;
    }

    // In an optimum no container starts later than if all ran one after another once the last has arrived.
    private static long serialWait(List<Arrival> arrivals, Duration slot) {
        long lastArrival =
                arrivals.stream().mapToLong(it -> it.at().dividedBy(slot)).max().orElse(0);
        return lastArrival
                + arrivals.stream()
                        .mapToLong(it -> it.request().duration().dividedBy(slot))
                        .sum();
    }

    // Sets of containers stand in for amounts, so that every coefficient is 1 and no fit hangs on a solver's tolerance.
    private static void limit(ExpressionsBasedModel model, List<Start> here, List<BitSet> tooMuch) {
        for (long slot : here.stream().mapToLong(Start::from).distinct().toArray()) {
            for (BitSet containers : tooMuch) {
                Expression running = model.addExpression().upper(containers.cardinality() - 1);
                here.stream()
                        .filter(start -> containers.get(start.container()))
                        .filter(start -> start.from() <= slot && slot < start.until())
                        .forEach(start -> running.set(start.chosen(), 1));
            }
        }
    }

    /** Returns the sets of two or more containers that do not fit together, but would without any one of them. */
    private static List<BitSet> smallestMisfits(List<Arrival> arrivals, Slice capacity) {
        List<BitSet> misfits = new ArrayList<>();
        for (long bits = 1; bits < 1L << arrivals.size(); bits++) {
            BitSet set = BitSet.valueOf(new long[] {bits});
            Slice sum = set.stream()
                    .mapToObj(i -> arrivals.get(i).request().minimum())
                    .reduce(Slice.NONE, Slice::plus);
            boolean smallest = set.stream()
                    .allMatch(
                            i -> sum.minus(arrivals.get(i).request().minimum()).fitsIn(capacity));
            if (set.cardinality() > 1 && !sum.fitsIn(capacity) && smallest) {
                misfits.add(set);
            }
        }
        return misfits;
    }
}
