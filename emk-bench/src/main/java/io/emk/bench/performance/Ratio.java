package io.emk.bench.performance;

import static io.emk.bench.topsis.Data.UNIFORM;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A headline figure: how many times as long the baseline takes as EMK, and the least that we accept. */
record Ratio(String key, String description, Case ours, Case baseline, int target) {
    static final List<Ratio> ALL = List.of(
            new Ratio(
                    "vectorVsTextbook",
                    "All scores, 10,000 × 10, against the textbook algorithm",
                    scoring("vector"),
                    scoring("textbook"),
                    20),
            new Ratio("vectorVsEjml", "The same, against EJML", scoring("vector"), scoring("ejml"), 10),
            new Ratio(
                    "plainVsTextbook",
                    "The same without the Vector API, against the textbook algorithm",
                    scoring("plain"),
                    scoring("textbook"),
                    8),
            new Ratio(
                    "updateVsRescan",
                    "Change one cell and get the best, 100,000 × 10, against our full pass",
                    dynamic("update"),
                    dynamic("rescan"),
                    200),
            new Ratio(
                    "placeVsRescan",
                    "The same, when each change worsens the best",
                    dynamic("place"),
                    dynamic("rescan"),
                    100),
            new Ratio(
                    "divideVsYarn",
                    "Divide one resource among 10,000 tenants, against YARN",
                    Case.division(10_000),
                    Case.yarnDivision(10_000),
                    10),
            new Ratio(
                    "decisionVsYarn",
                    "The whole decision for 10,000 tenants, against YARN's three divisions",
                    Case.decision(10_000),
                    Case.yarnThreeDivisions(10_000),
                    3));

    /** Returns both sides of every ratio, once each. */
    static List<Case> cases() {
        return ALL.stream()
                .flatMap(ratio -> Stream.of(ratio.ours, ratio.baseline))
                .distinct()
                .toList();
    }

    static Case scoring(String implementation) {
        return Case.scoring(implementation, 10_000, 10, UNIFORM);
    }

    static Case dynamic(String method) {
        return Case.dynamic(method, 100_000, UNIFORM);
    }

    Estimate from(Function<Case, Measurement> measure) {
        return measure.apply(baseline).micros().over(measure.apply(ours).micros());
    }
}
