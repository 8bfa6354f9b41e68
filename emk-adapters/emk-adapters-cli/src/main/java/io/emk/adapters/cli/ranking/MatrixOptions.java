package io.emk.adapters.cli.ranking;

import io.emk.adapters.spec.internal.text.Value;
import io.emk.topsis.Criterion;
import io.emk.topsis.Direction;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The file and the directions of its columns, which {@code rank} and {@code weights} both take. */
final class MatrixOptions {
    @Parameters(
            paramLabel = "FILE",
            description = "A CSV file, or - for standard input: a header, then ids and numbers.")
    Path file;

    @Option(
            names = "--directions",
            split = ",",
            paramLabel = "DIRECTION",
            description = "benefit or cost, for each column in order or by name, like price=cost. Default: benefit.")
    List<String> directions = List.of();

    /** Returns the criteria, each with weight 1. */
    List<Criterion> criteria(List<String> names) {
        Map<String, Value> stated = PerColumn.read("--directions", directions, names);
        return names.stream()
                .map(name -> Criterion.of(
                        name,
                        stated.containsKey(name) ? stated.get(name).choice(Direction.class) : Direction.BENEFIT,
                        1))
                .toList();
    }
}
