package io.emk.bench.performance;

import static io.emk.bench.topsis.Data.SKEWED;
import static io.emk.bench.topsis.Data.UNIFORM;

import io.emk.topsis.Topsis;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A headline figure: the time of one case over that of another, and its target. */
record Ratio(String key, String description, Case dividend, Case divisor, Goal goal, double target) {
    private static final boolean HAS_AVX_512 = Topsis.kernel().reason().contains("8 doubles");

    /** The ratios, by the name of their table on the page. */
    static final Map<String, List<Ratio>> TABLES = new LinkedHashMap<>();

    static {
        TABLES.put(
                "calls",
                List.of(
                        asLong(
                                "bestVsScoring",
                                "`rank(…).best()` of 10,000 × 10, against scoring alone",
                                ranking("best"),
                                scoring("vector"),
                                3),
                        asLong(
                                "allVsScoring",
                                "`rank(…).all()`, against the same",
                                ranking("all"),
                                scoring("vector"),
                                10),
                        asLong(
                                "objectsVsScoring",
                                "`ranker.rank(objects).best()`, through ten getters, against the same",
                                ranking("bestObject"),
                                scoring("vector"),
                                Double.NaN)));
        TABLES.put(
                "updates",
                List.of(
                        asFast(
                                "updateVsRescan",
                                "Change one cell of 100,000 × 10 and get the best, against our full pass",
                                dynamic("update"),
                                dynamic("rescan"),
                                500),
                        asFast(
                                "placeVsRescan",
                                "The same, when each change worsens the best",
                                dynamic("place"),
                                dynamic("rescan"),
                                100),
                        asFast(
                                "skewedPlaceVsRescan",
                                "That again, on skewed data",
                                Case.dynamic("place", 100_000, SKEWED),
                                Case.dynamic("rescan", 100_000, SKEWED),
                                50),
                        asLong(
                                "worstVsRescan",
                                "The worst case, where every change forces a pass, against a bare one",
                                dynamic("worst"),
                                dynamic("rescan"),
                                Double.NaN)));
        TABLES.put(
                "kernels",
                List.of(
                        asLong(
                                "vectorVsC",
                                "All scores of 10,000 × 10, against the same two passes in C",
                                scoring("vector"),
                                scoring("c"),
                                0.85),
                        asFast(
                                "vectorVsTextbook",
                                "The same, against the textbook algorithm",
                                scoring("vector"),
                                scoring("textbook"),
                                HAS_AVX_512 ? 30 : 22),
                        asFast(
                                "avx2VsTextbook",
                                "That again, with both held to AVX2",
                                withoutAvx512(scoring("vector")),
                                withoutAvx512(scoring("textbook")),
                                22),
                        asFast("vectorVsEjml", "All scores, against EJML", scoring("vector"), scoring("ejml"), 10),
                        asFast(
                                "plainVsTextbook",
                                "All scores without the Vector API, against the textbook algorithm",
                                scoring("plain"),
                                scoring("textbook"),
                                8),
                        asFast(
                                "twoThreadsVsOne",
                                "All scores of 1,000,000 × 10 on two threads, against one",
                                Case.threads(2),
                                Case.threads(1),
                                Double.NaN)));
        TABLES.put(
                "quotas",
                List.of(
                        asLong(
                                "cycleGrowth",
                                "A cycle with the building of its snapshot, for 100,000 tenants against 10,000",
                                Case.cycle("fromScratch", 100_000),
                                Case.cycle("fromScratch", 10_000),
                                12),
                        asFast(
                                "oneChangeVsScratch",
                                "A cycle after one of 100,000 tenants changed, against one from scratch",
                                Case.cycle("afterOneChange", 100_000),
                                Case.cycle("fromScratch", 100_000),
                                20),
                        asFast(
                                "admissionVsPlan",
                                "One admission decision that needs a donor, against a whole plan for 100,000 tenants",
                                Case.cycle("admission", 100_000),
                                Case.decision(100_000),
                                1000),
                        asLong(
                                "victimsVsPlan",
                                "A plan that chooses a claim's victims among 150,000 pods, against one that does not",
                                Case.victims("evicting"),
                                Case.victims("waiting"),
                                2),
                        asFast(
                                "divideVsYarn",
                                "Divide one resource among 10,000 tenants, against YARN",
                                Case.division(10_000),
                                Case.yarnDivision(10_000),
                                10),
                        asFast(
                                "decisionVsYarn",
                                "The whole decision for 10,000 tenants, against YARN's three divisions",
                                Case.decision(10_000),
                                Case.yarnThreeDivisions(10_000),
                                3),
                        asLong(
                                "decisionGrowth",
                                "The whole decision for 100,000 tenants, against 10,000",
                                Case.decision(100_000),
                                Case.decision(10_000),
                                15)));
    }

    /** Which way a ratio is read. */
    enum Goal {
        /** The target is the least that we accept. */
        AS_FAST,
        /** The target is the most. */
        AS_LONG
    }

    /** A target of NaN means that there is none. */
    private static Ratio asFast(String key, String description, Case ours, Case baseline, double least) {
        return new Ratio(key, description, baseline, ours, Goal.AS_FAST, least);
    }

    private static Ratio asLong(String key, String description, Case ours, Case baseline, double most) {
        return new Ratio(key, description, ours, baseline, Goal.AS_LONG, most);
    }

    static Case scoring(String implementation) {
        return Case.scoring(implementation, 10_000, 10, UNIFORM);
    }

    static Case dynamic(String method) {
        return Case.dynamic(method, 100_000, UNIFORM);
    }

    private static Case ranking(String method) {
        return Case.ranking(method, 10_000, UNIFORM);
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
        boolean fast = goal == Goal.AS_FAST;
        boolean met = fast ? found.mean() >= target : found.mean() <= target;
        String aim = Double.isNaN(target)
                ? ""
                : BigDecimal.valueOf(target).stripTrailingZeros().toPlainString() + (met ? "" : " (missed)");
        String unit = found.failed() ? "" : fast ? " times as fast" : " times as long";
        Estimate ours = measure.apply(fast ? divisor : dividend).micros();
        return List.of("`" + key + "`", description, ours.toString(), found + unit, aim);
    }
}
