package io.emk.adapters.cli.ranking;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.files.internal.ranking.DecisionMatrix;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.learning.weights.Sensitivity;
import io.emk.model.learning.weights.Sensitivity.RankStability;
import io.emk.topsis.Criterion;
import io.emk.topsis.Normalization;
import io.emk.topsis.Ranking;
import io.emk.topsis.Topsis;
import io.emk.topsis.Topsis.RankingMethod;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code emk rank}. */
@Command(
        name = "rank",
        header = "Rank the rows of a table by several criteria.",
        description = "A score runs from 0 to 1, and higher is better. Equal scores share a rank.",
        footer = "  emk rank samples/matrix.csv --weights price=4,cpu=2 --directions price=cost,latency=cost")
public final class RankCommand implements Runnable {
    private enum Format {
        TABLE,
        JSON,
        CSV
    }

    @Option(
            names = "--weights",
            split = ",",
            paramLabel = "WEIGHT",
            description = "A number for each column in order, or by name, like price=3; or entropy, critic, stddev or"
                    + " pca to derive them from the file. A column that is not named weighs 1.")
    private List<String> weights = List.of();

    @Mixin
    private MatrixOptions source;

    @Option(
            names = "--method",
            paramLabel = "METHOD",
            description = "topsis (the default), weighted-sum, vikor or promethee.")
    private String method = "topsis";

    @Option(
            names = {"--normalization", "--normalisation"},
            paramLabel = "NAME",
            description =
                    "vector (the default for topsis), minmax (for the other methods), max, sum, or fixed (the default"
                            + " when every column has --bounds).")
    private @Nullable Normalization normalization;

    @Option(
            names = "--bounds",
            split = ",",
            paramLabel = "MIN:MAX",
            description = "For each column in order, or by name, like price=0:2. Values outside them are clamped.")
    private List<String> bounds = List.of();

    @Option(names = "--explain", paramLabel = "ID", description = "Show each criterion's part in this row's score.")
    private @Nullable String explained;

    @Option(names = "--sensitivity", description = "Add how often each rank holds as the weights wobble.")
    private boolean sensitivity;

    @Option(
            names = "--wobble",
            paramLabel = "FRACTION",
            description = "How far each weight moves either way. Implies --sensitivity. Default: 20%%.")
    private @Nullable String wobble;

    @Option(names = "--trials", paramLabel = "N", description = "For --sensitivity. Default: 1000.")
    private int trials = 1000;

    @Option(names = "--seed", paramLabel = "N", description = "For --sensitivity. Default: 1.")
    private long seed = 1;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "table (the default) or csv, best first; or json, in input order.")
    private Format format = Format.TABLE;

    @Mixin
    private Console console;

    @Override
    public void run() {
        DecisionMatrix matrix = DecisionMatrix.read(console.read(source.file));
        Topsis topsis = topsis(matrix);
        Ranking ranking = topsis.rank(matrix.ids(), matrix.columns());
        if (explained != null && !matrix.ids().contains(explained)) {
            throw new IllegalArgumentException(
                    "--explain is '%s', which is no id in %s. Name one of its rows.".formatted(explained, source.file));
        }
        RankingView view = new RankingView(console, topsis.method(), ranking, stability(topsis, matrix), explained);
        switch (format) {
            case TABLE -> view.printTable();
            case JSON -> view.printJson();
            case CSV -> view.printCsv();
        }
    }

    private Topsis topsis(DecisionMatrix matrix) {
        Map<String, Value> ranges = PerColumn.read("--bounds", bounds, matrix.criteria());
        boolean allBounded = ranges.size() == matrix.criteria().size();
        if (normalization == Normalization.FIXED && !allBounded) {
            throw new IllegalArgumentException(
                    "--normalization fixed needs --bounds for every column. Give them like --bounds 0:10,0:100.");
        }
        Topsis.Builder builder =
                Topsis.builder().method(Value.ofOption("--method", method).choice(RankingMethod.class));
        if (normalization != null) {
            builder.normalization(normalization);
        } else if (allBounded) {
            builder.normalization(Normalization.FIXED);
        }
        List<Criterion> criteria = source.criteria(matrix.criteria());
        for (Criterion criterion : criteria) {
            Value range = ranges.get(criterion.name());
            builder.add(range == null ? criterion : bounded(criterion, range));
        }
        return builder.build().withWeights(weights(criteria, matrix));
    }

    private double[] weights(List<Criterion> criteria, DecisionMatrix matrix) {
        Optional<WeightingMethod> derived = WeightingMethod.named(String.join(",", weights));
        if (derived.isPresent()) {
            return derived.get().weighting().weights(criteria, matrix.columns());
        }
        Map<String, Value> stated = PerColumn.read("--weights", weights, matrix.criteria());
        List<String> unnamed = matrix.criteria().stream()
                .filter(name -> !stated.containsKey(name))
                .toList();
        double heaviest =
                stated.values().stream().mapToDouble(Value::fraction).max().orElse(0);
        // Beside fractions or percentages, a weight of 1 would quietly outweigh all that were stated.
        if (!unnamed.isEmpty() && heaviest > 0 && heaviest < 1) {
            throw new IllegalArgumentException(
                    "--weights gives fractions and leaves out %s, which would weigh 1 each. Name every column; 0 ignores one."
                            .formatted(String.join(", ", unnamed)));
        }
        return matrix.criteria().stream()
                .mapToDouble(name -> stated.containsKey(name) ? stated.get(name).fraction() : 1)
                .toArray();
    }

    private static Criterion bounded(Criterion criterion, Value range) {
        String[] ends = range.text().split(":", -1);
        if (ends.length != 2) {
            throw range.refuse("that is no range. Write it like 0:10");
        }
        return criterion.within(
                Value.ofOption(range.subject(), ends[0]).number(),
                Value.ofOption(range.subject(), ends[1]).number());
    }

    private List<RankStability> stability(Topsis topsis, DecisionMatrix matrix) {
        if (!sensitivity && wobble == null) {
            return List.of();
        }
        Sensitivity.Builder analysis =
                Sensitivity.builder().trials(trials).seed(seed).progress(console.progress("Wobbling the weights"));
        if (wobble != null) {
            analysis.wobble(Value.ofOption("--wobble", wobble).fraction());
        }
        return analysis.build().analyse(topsis, matrix.ids(), matrix.columns());
    }
}
