package io.emk.adapters.cli.ranking;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.emk.adapters.cli.console.Console;
import io.emk.adapters.cli.console.TableOrJson;
import io.emk.adapters.files.Input;
import io.emk.adapters.files.internal.ranking.DecisionMatrix;
import io.emk.adapters.files.internal.ranking.PairwiseTable;
import io.emk.adapters.files.internal.report.Table;
import io.emk.model.learning.weights.Ahp;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code emk weights}. */
@Command(
        name = "weights",
        header = "Derive weights for criteria from data or from judgements.",
        description = "To see how much a ranking depends on its weights, use 'emk rank --sensitivity'.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  emk weights samples/matrix.csv --directions cost,benefit,benefit,cost",
            "  emk weights samples/judgements.csv --method ahp"
        })
public final class WeightsCommand implements Runnable {
    @Option(
            names = "--method",
            paramLabel = "METHOD",
            description = "critic (the default), entropy, stddev or pca; or ahp, for which FILE is a square table"
                    + " of how many times as much each row matters as each column.")
    private WeightingMethod method = WeightingMethod.CRITIC;

    @Mixin
    private MatrixOptions source;

    @Mixin
    private TableOrJson console;

    @Override
    public void run() {
        Input input = console.read(source.file);
        if (method == WeightingMethod.AHP) {
            Ahp ahp = PairwiseTable.read(input);
            if (!ahp.isConsistent()) {
                console.warn(
                        "The consistency ratio is %s, above 0.1: the judgements contradict each other. Review them."
                                .formatted(Table.decimal(ahp.consistencyRatio(), 3)));
            }
            print(ahp.criteria(), ahp.weights(), OptionalDouble.of(ahp.consistencyRatio()));
        } else {
            DecisionMatrix matrix = DecisionMatrix.read(input);
            double[] weights = method.weighting().weights(source.criteria(matrix.criteria()), matrix.columns());
            print(matrix.criteria(), weights, OptionalDouble.empty());
        }
    }

    private void print(List<String> criteria, double[] weights, OptionalDouble consistencyRatio) {
        ObjectNode json = Console.json().put("method", method.toString());
        consistencyRatio.ifPresent(ratio -> json.put("consistencyRatio", ratio));
        Table<Integer> table = Table.of(weights.length, i -> i)
                .both("CRITERION", "name", criteria::get)
                .number("WEIGHT", "weight", 4, i -> weights[i]);
        console.show(json, "criteria", table);
        if (console.isJson()) {
            return;
        }
        console.println("");
        consistencyRatio.ifPresent(ratio -> console.println("Consistency ratio: " + Table.decimal(ratio, 3)));
        console.println("For emk rank: --weights "
                + Arrays.stream(weights).mapToObj(w -> Table.decimal(w, 4)).collect(Collectors.joining(",")));
    }
}
