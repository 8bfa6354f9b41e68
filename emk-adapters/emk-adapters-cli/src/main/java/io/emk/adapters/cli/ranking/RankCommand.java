package io.emk.adapters.cli.ranking;

import io.emk.adapters.cli.console.Console;
import io.emk.adapters.files.internal.Value;
import io.emk.adapters.files.ranking.DecisionMatrix;
import io.emk.model.learning.weights.RankStability;
import io.emk.model.learning.weights.Sensitivity;
import io.emk.topsis.Criterion;
import io.emk.topsis.Normalization;
import io.emk.topsis.Ranking;
import io.emk.topsis.Topsis;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code emk rank}. */
@Command(
        name = "rank",
        header = "Rank the rows of a table by TOPSIS.",
        description = "A score runs from 0 to 1. Equal scores share a rank.",
        sortOptions = false,
        footerHeading = "%nExample:%n",
        footer = "  emk rank samples/matrix.csv --weights 4,2,2,1 --directions cost,benefit,benefit,cost")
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
            description = "A number for each column, on any scale; or entropy, critic, stddev or pca to derive them"
                    + " from the file. Default: all equal.")
    private List<String> weights = List.of();

    @Mixin
    private MatrixOptions source;

    @Option(
            names = {"--normalization", "--normalisation"},
            paramLabel = "NAME",
            description = "vector (the default), minmax, max, sum, or fixed (the default with --bounds).")
    private @Nullable Normalization normalization;

    @Option(
            names = "--bounds",
            split = ",",
            paramLabel = "MIN:MAX",
            description = "The fixed scale of each column. Values outside it are clamped.")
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
        RankingView view = new RankingView(console, ranking, stability(topsis, matrix), explained);
        switch (format) {
            case TABLE -> view.printTable();
            case JSON -> view.printJson();
            case CSV -> view.printCsv();
        }
    }

    private Topsis topsis(DecisionMatrix matrix) {
        Normalization chosen =
                normalization != null ? normalization : bounds.isEmpty() ? Normalization.VECTOR : Normalization.FIXED;
        if ((chosen == Normalization.FIXED) == bounds.isEmpty()) {
            throw new IllegalArgumentException(
                    "--normalization fixed and --bounds go together. Give both, like --bounds 0:10,0:100, or neither.");
        }
        MatrixOptions.requireOneEach("--bounds", bounds, matrix.criteria());
        List<Criterion> criteria = source.criteria(matrix.criteria());
        Topsis.Builder builder = Topsis.builder().normalization(chosen);
        for (int i = 0; i < criteria.size(); i++) {
            builder.add(bounds.isEmpty() ? criteria.get(i) : bounded(criteria.get(i), bounds.get(i)));
        }
        return weights.isEmpty() ? builder.build() : builder.build().withWeights(weights(criteria, matrix));
    }

    private double[] weights(List<Criterion> criteria, DecisionMatrix matrix) {
        Optional<Method> method = Method.named(String.join(",", weights));
        if (method.isPresent()) {
            return method.get().weighting().weights(criteria, matrix.columns());
        }
        MatrixOptions.requireOneEach("--weights", weights, matrix.criteria());
        return IntStream.range(0, criteria.size())
                .mapToDouble(i ->
                        option("--weights", criteria.get(i), weights.get(i)).fraction())
                .toArray();
    }

    private static Criterion bounded(Criterion criterion, String range) {
        String[] ends = range.split(":", -1);
        if (ends.length != 2) {
            throw option("--bounds", criterion, range).refuse("that is no range. Write it like 0:10");
        }
        return criterion.within(
                option("--bounds", criterion, ends[0]).number(),
                option("--bounds", criterion, ends[1]).number());
    }

    private static Value option(String name, Criterion criterion, String text) {
        return Value.ofOption("%s for '%s'".formatted(name, criterion.name()), text);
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
