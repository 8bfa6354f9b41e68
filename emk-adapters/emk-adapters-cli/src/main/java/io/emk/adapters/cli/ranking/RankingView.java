package io.emk.adapters.cli.ranking;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.Table;
import io.emk.adapters.files.internal.CsvOutput;
import io.emk.model.learning.weights.Sensitivity.RankStability;
import io.emk.topsis.Comparison;
import io.emk.topsis.Explanation;
import io.emk.topsis.Ranked;
import io.emk.topsis.Ranking;
import io.emk.topsis.Topsis;
import io.emk.topsis.Topsis.RankingMethod;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints a ranking, with the stability of its ranks if that was measured and one explanation if asked for. */
record RankingView(
        Console console,
        RankingMethod method,
        Ranking ranking,
        List<RankStability> stability,
        @Nullable String explained) {
    record Part(
            String criterion,
            String direction,
            double weight,
            double value,
            double ideal,
            double antiIdeal,
            double toIdeal,
            double toAntiIdeal) {}

    void printTable() {
        if (explained != null) {
            printExplanation(explained);
            return;
        }
        List<String> headings = new ArrayList<>(List.of("RANK", "ID", "SCORE"));
        if (!stability.isEmpty()) {
            headings.addAll(List.of("RANK HOLDS", "BEST", "WORST", "FIRST"));
        }
        List<Ranked> all = ranking.all();
        console.print(Table.of(headings).rows(all.size(), row -> cells(all.get(row))));
    }

    void printJson() {
        Iterable<Map<String, Object>> alternatives =
                () -> IntStream.range(0, ranking.size()).mapToObj(this::fields).iterator();
        Map<String, Object> result = new LinkedHashMap<>();
        result.put("kernel", Topsis.kernel().name());
        result.put("alternatives", alternatives);
        if (explained != null) {
            result.put("explanation", parts(ranking.explain(explained)));
        }
        result.put("warnings", console.warnings());
        console.printJson(result);
    }

    void printCsv() {
        CsvOutput csv = new CsvOutput(console.out());
        csv.row(List.copyOf(fields(0).keySet()));
        ranking.all()
                .forEach(ranked ->
                        csv.row(List.copyOf(fields(ranking.indexOf(ranked.id())).values())));
    }

    private List<Object> cells(Ranked ranked) {
        List<Object> cells = new ArrayList<>(List.of(ranked.rank(), ranked.id(), Table.decimal(ranked.score(), 4)));
        if (!stability.isEmpty()) {
            RankStability own = stability.get(ranking.indexOf(ranked.id()));
            cells.addAll(
                    List.of(Table.percent(own.holds()), own.bestRank(), own.worstRank(), Table.percent(own.first())));
        }
        return cells;
    }

    private Map<String, Object> fields(int index) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("id", ranking.id(index));
        fields.put("score", ranking.score(index));
        fields.put("rank", ranking.rank(index));
        // The figures that the literature prints for these methods.
        if (method == RankingMethod.VIKOR) {
            fields.put("q", 1 - ranking.score(index));
        } else if (method == RankingMethod.PROMETHEE) {
            fields.put("netFlow", 2 * ranking.score(index) - 1);
        }
        if (!stability.isEmpty()) {
            RankStability own = stability.get(index);
            fields.put("holds", own.holds());
            fields.put("first", own.first());
            fields.put("bestRank", own.bestRank());
            fields.put("worstRank", own.worstRank());
        }
        return fields;
    }

    private void printExplanation(String id) {
        Explanation explanation = ranking.explain(id);
        String cause = method == RankingMethod.VIKOR
                ? "Its regrets add up to %s and the largest is %s"
                        .formatted(
                                Table.decimal(explanation.toIdeal(), 4),
                                Table.decimal(
                                        explanation.parts().stream()
                                                .mapToDouble(Explanation.Part::toIdeal)
                                                .max()
                                                .orElse(0),
                                        4))
                : "It is %s from the ideal and %s from the anti-ideal"
                        .formatted(
                                Table.decimal(explanation.toIdeal(), 4), Table.decimal(explanation.toAntiIdeal(), 4));
        console.println("%s ranks %d of %d. %s, so it scores %s."
                .formatted(id, ranking.rank(id), ranking.size(), cause, Table.decimal(explanation.score(), 4)));
        console.println("");
        Table table = Table.of("CRITERION", "DIRECTION", "VALUE", "IDEAL", "ANTI-IDEAL", "TO IDEAL", "TO ANTI-IDEAL");
        for (Part part : parts(explanation)) {
            table.row(
                    part.criterion,
                    part.direction,
                    plain(part.value),
                    plain(part.ideal),
                    plain(part.antiIdeal),
                    Table.decimal(part.toIdeal, 4),
                    Table.decimal(part.toAntiIdeal, 4));
        }
        console.print(table);
        ranking.top(2).stream()
                .filter(rival -> !rival.id().equals(id))
                .findFirst()
                .ifPresent(rival -> printComparison(id, rival.id()));
    }

    private void printComparison(String id, String rival) {
        Comparison comparison = ranking.compare(id, rival);
        console.println("");
        console.println("Its lead over %s is %s:".formatted(rival, Table.decimal(comparison.lead(), 4)));
        Table table = Table.of("CRITERION", id, rival, "LEAD");
        comparison
                .differences()
                .forEach(difference -> table.row(
                        difference.criterion().name(),
                        plain(difference.value()),
                        plain(difference.otherValue()),
                        Table.decimal(difference.lead(), 4)));
        console.print(table);
    }

    private static List<Part> parts(Explanation explanation) {
        return explanation.parts().stream()
                .map(part -> new Part(
                        part.criterion().name(),
                        part.criterion().direction().name().toLowerCase(Locale.ROOT),
                        part.criterion().weight(),
                        part.value(),
                        part.ideal(),
                        part.antiIdeal(),
                        part.toIdeal(),
                        part.toAntiIdeal()))
                .toList();
    }

    private static String plain(double value) {
        String plain = BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
        return plain.length() > 20 ? Double.toString(value) : plain;
    }
}
