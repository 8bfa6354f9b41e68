package io.emk.model.policy.hosts;

import io.emk.model.types.Resources;
import io.emk.model.types.host.Host;
import io.emk.model.types.node.ClusterNode;
import io.emk.model.types.node.Taint;
import io.emk.topsis.Criterion;
import io.emk.topsis.Ranked;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Picks free hosts one at a time by TOPSIS, each for the pods that the ones before it left. */
final class HostChooser {
    /** In the order of the columns. Hours are counted up to a night of lending, and a week of it. */
    static final List<Criterion> CRITERIA = List.of(
            Criterion.benefit("fit", 2).within(0, 1),
            Criterion.benefit("timeLeft", 1).within(0, 12),
            Criterion.benefit("reliability", 1).within(0, 1),
            Criterion.cost("given", 1).within(0, 168));

    // Credited for each host that an owner is about to lend, so that one plan spreads its choices over owners.
    private static final double HOURS_AHEAD = 1;

    record Choice(Host host, String reason) {}

    private record Model(Resources room, Map<String, String> labels, List<Taint> taints) {}

    private record Packing(double size, double fullness) {}

    private record Candidate(Host host, ClusterNode node, Model model, Optional<Instant> until, double reliability) {}

    private record Trial(Candidate candidate, double packed, double fullness) {}

    private final Pool pool;
    private final List<Candidate> candidates = new ArrayList<>();
    private final Map<String, Double> given;
    private final double leastGiven;

    HostChooser(Pool pool, List<Host> hosts) {
        this.pool = pool;
        this.given = pool.histories.hoursByOwner();
        for (Host host : hosts) {
            ClusterNode expected = pool.expectedNode(host);
            Model model = new Model(expected.allocatable(), host.node().labels(), expected.taints());
            double reliability = pool.histories.of(host.name()).failures().reliability();
            candidates.add(new Candidate(host, expected, model, host.hours().nextEnd(pool.now), reliability));
        }
        this.leastGiven = candidates.stream().mapToDouble(this::given).min().orElse(0);
    }

    /** Picks the best host that takes any of the pods, which leave the demand. */
    Optional<Choice> chooseFor(Demand demand) {
        List<Trial> trials = new ArrayList<>();
        // Hosts come in a few models, and those of one model pack alike.
        Map<Model, Packing> packings = new HashMap<>();
        for (Candidate candidate : candidates) {
            Packing packing = packings.computeIfAbsent(
                    candidate.model(),
                    model -> pool.tryOn(candidate.node(), bin -> new Packing(demand.tryOn(bin), bin.fullness())));
            if (packing.size() > 0) {
                trials.add(new Trial(candidate, packing.size(), packing.fullness()));
            }
        }
        return best(trials).map(choice -> {
            Bin bin = pool.expect(pool.expectedNode(choice.host()));
            demand.packOnto(List.of(bin));
            List<WorkloadPod> taken = bin.awaited;
            String others = taken.size() == 1 ? "" : " and %d more".formatted(taken.size() - 1);
            return new Choice(
                    choice.host(), "for pod %s%s; %s".formatted(taken.get(0).id(), others, choice.reason()));
        });
    }

    /** Picks the best host when no pod asks for one. */
    Optional<Choice> chooseAny(String purpose) {
        return best(candidates.stream().map(host -> new Trial(host, 0, 0)).toList())
                .map(choice -> new Choice(choice.host(), purpose + "; " + choice.reason()));
    }

    /** The nodes that the hosts not yet picked would become. */
    List<ClusterNode> remaining() {
        return candidates.stream().map(Candidate::node).toList();
    }

    private Optional<Choice> best(List<Trial> trials) {
        if (trials.isEmpty()) {
            return Optional.empty();
        }
        double mostPacked = trials.stream().mapToDouble(Trial::packed).max().orElseThrow();
        List<String> names = new ArrayList<>();
        double[][] rows = new double[trials.size()][];
        for (Trial trial : trials) {
            Candidate candidate = trial.candidate();
            // Many pods fill any host, so the larger wins; a few fit any, so the snugger wins.
            double fit = mostPacked == 0 ? 0 : (trial.packed() / mostPacked + trial.fullness()) / 2;
            double hoursLeft = candidate.until().map(this::hoursUntil).orElse(Double.MAX_VALUE);
            // Hours given count beyond the least, since totals only grow and would all leave the scale in time.
            rows[names.size()] = new double[] {fit, hoursLeft, candidate.reliability(), given(candidate) - leastGiven};
            names.add(candidate.host().name());
        }
        Ranked best = pool.settings.topsis.rankRows(names, rows).best();
        int row = names.indexOf(best.id());
        Candidate winner = trials.get(row).candidate();
        String reason = String.format(
                Locale.ROOT,
                "it scores %.2f, the best of %d (fit %.2f, %s, reliability %.2f, its owner has given %.0f h)",
                best.score(),
                trials.size(),
                rows[row][0],
                winner.until().map(end -> "lent until " + end).orElse("always lent"),
                winner.reliability(),
                given(winner));
        candidates.remove(winner);
        given.merge(Histories.ownerKey(winner.host()), HOURS_AHEAD, Double::sum);
        return Optional.of(new Choice(winner.host(), reason));
    }

    private double hoursUntil(Instant end) {
        return Duration.between(pool.now, end).toSeconds() / 3600.0;
    }

    private double given(Candidate candidate) {
        return given.getOrDefault(Histories.ownerKey(candidate.host()), 0.0);
    }
}
