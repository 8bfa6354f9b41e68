package io.emk.adapters.cli.ranking;

import io.emk.adapters.files.internal.Value;
import io.emk.topsis.Criterion;
import io.emk.topsis.Direction;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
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
            description = "benefit or cost, for each column. Default: all benefit.")
    List<String> directions = List.of();

    /** Returns the criteria, each with weight 1. */
    List<Criterion> criteria(List<String> names) {
        requireOneEach("--directions", directions, names);
        return IntStream.range(0, names.size())
                .mapToObj(i -> Criterion.of(names.get(i), direction(i, names.get(i)), 1))
                .toList();
    }

    static void requireOneEach(String option, List<String> values, List<String> names) {
        if (!values.isEmpty() && values.size() != names.size()) {
            throw new IllegalArgumentException("%s has %d values (%s) for %d columns (%s). Give one for each column."
                    .formatted(
                            option, values.size(), String.join(",", values), names.size(), String.join(", ", names)));
        }
    }

    private Direction direction(int column, String name) {
        return directions.isEmpty()
                ? Direction.BENEFIT
                : Value.ofOption("--directions for '%s'".formatted(name), directions.get(column))
                        .choice(Direction.class);
    }
}
