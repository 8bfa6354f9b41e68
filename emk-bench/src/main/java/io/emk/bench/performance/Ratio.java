package io.emk.bench.performance;

import static io.emk.bench.topsis.Data.SKEWED;
import static io.emk.bench.topsis.Data.UNIFORM;

import io.emk.topsis.Topsis;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A headline figure: the time of one case over that of another, and its target.
 *
 * @param fast whether it reads "times as fast", so that the target is the least that we accept, and not the most
 */
record Ratio(String key, String description, Case dividend, Case divisor, boolean fast, double target) {
    private static final boolean HAS_AVX_512 = Topsis.kernel().reason().contains("8 doubles");
    private static final double NO_TARGET = Double.NaN;

    private static final List<Ratio> CALLS = List.of(
            named("bestVsScoring", "`rank(…).best()` of 10,000 × 10, against scoring alone")
                    .asLong(Case.ranking("best"), scoring("vector"), 3),
            named("allVsScoring", "`rank(…).all()`, against the same")
                    .asLong(Case.ranking("all"), scoring("vector"), 10),
            named("objectsVsScoring", "`ranker.rank(objects).best()`, through ten getters, against the same")
                    .asLong(Case.ranking("bestObject"), scoring("vector"), NO_TARGET));

    private static final List<Ratio> UPDATES = List.of(
            named("updateVsRescan", "Change one cell of 100,000 × 10 and get the best, against our full pass")
                    .asFast(dynamic("update"), dynamic("rescan"), 500),
            named("placeVsRescan", "The same, when each change worsens the best")
                    .asFast(dynamic("place"), dynamic("rescan"), 100),
            named("skewedPlaceVsRescan", "That again, on skewed data")
                    .asFast(Case.dynamic("place", 100_000, SKEWED), Case.dynamic("rescan", 100_000, SKEWED), 50),
            named("worstVsRescan", "The worst case, where every change forces a pass, against a bare one")
                    .asLong(dynamic("worst"), dynamic("rescan"), NO_TARGET));

    private static final List<Ratio> KERNELS = List.of(
            named("vectorVsC", "All scores of 10,000 × 10, against the same two passes in C")
                    .asLong(scoring("vector"), scoring("c"), 0.85),
            named("vectorVsTextbook", "The same, against the textbook algorithm")
                    .asFast(scoring("vector"), scoring("textbook"), HAS_AVX_512 ? 30 : 22),
            named("avx2VsTextbook", "That again, with both held to AVX2")
                    .asFast(withoutAvx512(scoring("vector")), withoutAvx512(scoring("textbook")), 22),
            named("vectorVsEjml", "All scores, against EJML").asFast(scoring("vector"), scoring("ejml"), 10),
            named("plainVsTextbook", "All scores without the Vector API, against the textbook algorithm")
                    .asFast(scoring("plain"), scoring("textbook"), 8),
            named("twoThreadsVsOne", "All scores of 1,000,000 × 10 on two threads, against one")
                    .asFast(Case.threads(2), Case.threads(1), NO_TARGET));

    private static final List<Ratio> QUOTAS = List.of(
            named("cycleGrowth", "A cycle with the building of its snapshot, for 100,000 tenants against 10,000")
                    .asLong(Case.cycle("fromScratch", 100_000), Case.cycle("fromScratch", 10_000), 12),
            named("oneChangeVsScratch", "A cycle after one of 100,000 tenants changed, against one from scratch")
                    .asFast(Case.cycle("afterOneChange", 100_000), Case.cycle("fromScratch", 100_000), 20),
            named(
                            "admissionVsPlan",
                            "One admission decision that needs a donor, against a whole plan for 100,000 tenants")
                    .asFast(Case.cycle("admission", 100_000), Case.decision(100_000), 1000),
            named(
                            "victimsVsPlan",
                            "A plan that chooses a claim's victims among 150,000 pods, against one that does not")
                    .asLong(Case.victims("evicting"), Case.victims("waiting"), 2),
            named("divideVsYarn", "Divide one resource among 10,000 tenants, against YARN")
                    .asFast(Case.division(10_000), Case.yarnDivision(10_000), 10),
            named("decisionVsYarn", "The whole decision for 10,000 tenants, against YARN's three divisions")
                    .asFast(Case.decision(10_000), Case.yarnThreeDivisions(10_000), 3),
            named("decisionGrowth", "The whole decision for 100,000 tenants, against 10,000")
                    .asLong(Case.decision(100_000), Case.decision(10_000), 15));

    /** The ratios, by the name of their table on the page. */
    static final Map<String, List<Ratio>> TABLES =
            new TreeMap<>(Map.of("calls", CALLS, "updates", UPDATES, "kernels", KERNELS, "quotas", QUOTAS));

    /** A ratio's key and description, which {@link #asFast} or {@link #asLong} completes. */
    private record Name(String key, String description) {
        Ratio asFast(Case ours, Case baseline, double least) {
            return new Ratio(key, description, baseline, ours, true, least);
        }

        Ratio asLong(Case ours, Case baseline, double most) {
            return new Ratio(key, description, ours, baseline, false, most);
        }
    }

    private static Name named(String key, String description) {
        return new Name(key, description);
    }

    static Case scoring(String implementation) {
        return Case.scoring(implementation, 10_000);
    }

    static Case dynamic(String method) {
        return Case.dynamic(method, 100_000, UNIFORM);
    }

    private static Case withoutAvx512(Case wide) {
        return HAS_AVX_512 ? wide.withFlag("-XX:UseAVX=2") : wide;
    }

    Estimate from(Function<Case, Measurement> measure) {
        return measure.apply(dividend).micros().over(measure.apply(divisor).micros());
    }

    /** Returns the cells of its row: the key, what is compared, our time, the ratio and the target. */
    List<String> row(Function<Case, Measurement> measure) {
        Estimate found = from(measure);
        boolean met = fast ? found.mean() >= target : found.mean() <= target;
        String aim = Double.isNaN(target)
                ? ""
                : BigDecimal.valueOf(target).stripTrailingZeros().toPlainString() + (met ? "" : " (missed)");
        String unit = found.failed() ? "" : fast ? " times as fast" : " times as long";
        Estimate ours = measure.apply(fast ? divisor : dividend).micros();
        return List.of("`" + key + "`", description, ours.toString(), found + unit, aim);
    }
}
