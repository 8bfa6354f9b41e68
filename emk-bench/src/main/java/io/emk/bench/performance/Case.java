package io.emk.bench.performance;

import io.emk.bench.topsis.Data;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One benchmark method with one choice of its parameters. {@code size} is its number of rows or tenants. */
record Case(String type, String method, int size, Map<String, String> parameters, List<String> flags) {
    static final int MILLION = 1_000_000;

    Case(String type, String method, int size, Map<String, String> parameters) {
        this(type, method, size, parameters, List.of());
    }

    static Case ranking(String method) {
        return new Case("topsis.RankingBenchmark", method, 10_000, Map.of("rows", "10000", "data", "UNIFORM"));
    }

    static Case scoring(String implementation, int rows) {
        Map<String, String> parameters = Map.of("rows", String.valueOf(rows), "criteria", "10", "data", "UNIFORM");
        return new Case("topsis.ScoringBenchmark", implementation, rows, parameters);
    }

    static Case dynamic(String method, int rows, Data data) {
        return new Case(
                "topsis.DynamicBenchmark", method, rows, Map.of("rows", String.valueOf(rows), "data", data.name()));
    }

    static Case threads(int threads) {
        return new Case("topsis.ThreadsBenchmark", "score", MILLION, Map.of("threads", String.valueOf(threads)));
    }

    static Case division(int tenants) {
        return ofTenants("decision.DivisionBenchmark", "divide", tenants);
    }

    static Case decision(int tenants) {
        return ofTenants("decision.DecisionBenchmark", "decide", tenants);
    }

    static Case cycle(String method, int tenants) {
        return ofTenants("decision.CycleBenchmark", method, tenants);
    }

    static Case victims(String method) {
        return ofTenants("decision.VictimsBenchmark", method, 10_000);
    }

    static Case yarnDivision(int tenants) {
        return ofTenants("decision.YarnBenchmark", "divide", tenants);
    }

    static Case yarnThreeDivisions(int tenants) {
        return ofTenants("decision.YarnBenchmark", "divideThree", tenants);
    }

    private static Case ofTenants(String type, String method, int tenants) {
        return new Case(type, method, tenants, Map.of("tenants", String.valueOf(tenants)));
    }

    /** Returns the same case, in a JVM with this flag. */
    Case withFlag(String flag) {
        return new Case(type, method, size, parameters, List.of(flag));
    }

    boolean usesVectorApi() {
        return method.equals("vector") || type.matches(".*(Ranking|Dynamic|Threads|Decision|Cycle|Victims)Benchmark");
    }

    @Override
    public String toString() {
        return type + "." + method + " " + new TreeMap<>(parameters) + (flags.isEmpty() ? "" : " " + flags);
    }
}
