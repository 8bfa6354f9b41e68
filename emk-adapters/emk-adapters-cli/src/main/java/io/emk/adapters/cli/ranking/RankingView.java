package io.emk.adapters.cli.ranking;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.emk.adapters.cli.console.Console;
import io.emk.adapters.files.internal.report.CsvOutput;
import io.emk.adapters.files.internal.report.Table;
import io.emk.model.learning.weights.Sensitivity.RankStability;
import io.emk.topsis.Comparison;
import io.emk.topsis.Explanation;
import io.emk.topsis.Ranked;
import io.emk.topsis.Ranking;
import io.emk.topsis.Topsis;
import io.emk.topsis.Topsis.RankingMethod;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Prints a ranking, with the stability of its ranks if that was measured and one explanation if asked for. */
record RankingView(
        Console console,
        RankingMethod method,
        Ranking ranking,
        List<RankStability> stability,
        @Nullable String explained) {
    void printTable() {
        if (explained == null) {
            console.print(describe(Table.of(ranking.all())));
        } else {
            printExplanation(explained);
        }
    }

    void printJson() {
        Table<Ranked> inInputOrder =
                Table.of(ranking.size(), i -> new Ranked(ranking.id(i), ranking.score(i), ranking.rank(i)));
        ObjectNode result =
                Console.json().put("kernel", Topsis.kernel().name()).putPOJO("alternatives", describe(inInputOrder));
        console.printWithWarnings(
                explained == null ? result : result.putPOJO("explanation", parts(ranking.explain(explained))));
    }

    void printCsv() {
        CsvOutput.write(describe(Table.of(ranking.all())), console.out());
    }

    private Table<Ranked> describe(Table<Ranked> table) {
        table.column("RANK", Ranked::rank)
                .both("ID", "id", Ranked::id)
                .number("SCORE", "score", 4, Ranked::score)
                .field("rank", Ranked::rank);
        // The figures that the literature prints for these methods.
        if (method == RankingMethod.VIKOR) {
            table.field("q", it -> 1 - it.score());
        } else if (method == RankingMethod.PROMETHEE) {
            table.field("netFlow", it -> 2 * it.score() - 1);
        }
        if (!stability.isEmpty()) {
            table.share("RANK HOLDS", "holds", it -> stabilityOf(it).holds())
                    .field("first", it -> stabilityOf(it).first())
                    .both("BEST", "bestRank", it -> stabilityOf(it).bestRank())
                    .both("WORST", "worstRank", it -> stabilityOf(it).worstRank())
                    .column("FIRST", it -> Table.percent(stabilityOf(it).first()));
        }
        return table;
    }

    private RankStability stabilityOf(Ranked ranked) {
        return stability.get(ranking.indexOf(ranked.id()));
    }

    private void printExplanation(String id) {
        Explanation explanation = ranking.explain(id);
        String toIdeal = Table.decimal(explanation.toIdeal(), 4);
        double largestRegret = explanation.parts().stream()
                .mapToDouble(Explanation.Part::toIdeal)
                .max()
                .orElse(0);
        String cause = method == RankingMethod.VIKOR
                ? "Its regrets add up to %s and the largest is %s".formatted(toIdeal, Table.decimal(largestRegret, 4))
                : "It is %s from the ideal and %s from the anti-ideal"
                        .formatted(toIdeal, Table.decimal(explanation.toAntiIdeal(), 4));
        console.println("%s ranks %d of %d. %s, so it scores %s."
                .formatted(id, ranking.rank(id), ranking.size(), cause, Table.decimal(explanation.score(), 4)));
        console.println("");
        console.print(parts(explanation));
        ranking.top(2).stream()
                .filter(rival -> !rival.id().equals(id))
                .findFirst()
                .ifPresent(rival -> printComparison(id, rival.id()));
    }

    private void printComparison(String id, String rival) {
        Comparison comparison = ranking.compare(id, rival);
        console.print(
                "Its lead over %s is %s:".formatted(rival, Table.decimal(comparison.lead(), 4)),
                Table.of(comparison.differences())
                        .column("CRITERION", it -> it.criterion().name())
                        .column(id, it -> plain(it.value()))
                        .column(rival, it -> plain(it.otherValue()))
                        .column("LEAD", it -> Table.decimal(it.lead(), 4)));
    }

    private static Table<Explanation.Part> parts(Explanation explanation) {
        return Table.of(explanation.parts())
                .both("CRITERION", "criterion", it -> it.criterion().name())
                .both(
                        "DIRECTION",
                        "direction",
                        it -> it.criterion().direction().name().toLowerCase(Locale.ROOT))
                .field("weight", it -> it.criterion().weight())
                .field("value", Explanation.Part::value)
                .field("ideal", Explanation.Part::ideal)
                .field("antiIdeal", Explanation.Part::antiIdeal)
                .column("VALUE", it -> plain(it.value()))
                .column("IDEAL", it -> plain(it.ideal()))
                .column("ANTI-IDEAL", it -> plain(it.antiIdeal()))
                .number("TO IDEAL", "toIdeal", 4, Explanation.Part::toIdeal)
                .number("TO ANTI-IDEAL", "toAntiIdeal", 4, Explanation.Part::toAntiIdeal);
    }

    private static String plain(double value) {
        String plain = BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
        return plain.length() > 20 ? Double.toString(value) : plain;
    }
}
