package io.emk.bench.performance;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The ratios and the garbage, as Markdown tables and as JSON. */
final class Headlines {
    private final Function<Case, Measurement> measure;

    Headlines(Function<Case, Measurement> measure) {
        this.measure = measure;
    }

    /** Returns one of {@link Ratio#TABLES}. */
    String table(List<Ratio> ratios) {
        MarkdownTable table = new MarkdownTable(2, List.of("Key", "What", "EMK, µs", "Ratio", "Target"));
        ratios.forEach(ratio -> table.add(ratio.row(measure)));
        return table.toString();
    }

    /** Returns the ratios by key; one that could not be measured is null. */
    String json(List<Ratio> ratios) {
        return ratios.stream()
                .map(ratio -> "  \"%s\": %s".formatted(ratio.key(), number(ratio.from(measure))))
                .collect(Collectors.joining(",\n", "{\n", "\n}\n"));
    }

    private static String number(Estimate estimate) {
        return estimate.failed() ? "null" : String.format(Locale.ROOT, "%.2f", estimate.mean());
    }

    String garbage() {
        MarkdownTable table = new MarkdownTable(1, List.of("Operation", "Bytes allocated"));
        table.add(List.of("Rescore 10,000 × 10 into a buffer, vector kernel", bytes(Ratio.scoring("vector"))));
        table.add(List.of("The same, plain kernel", bytes(Ratio.scoring("plain"))));
        table.add(List.of("The same, textbook algorithm", bytes(Ratio.scoring("textbook"))));
        table.add(List.of("Change one cell and get the best", bytes(Ratio.dynamic("update"))));
        table.add(List.of("The same, when each change worsens the best", bytes(Ratio.dynamic("place"))));
        return table.toString();
    }

    private String bytes(Case wanted) {
        double bytes = measure.apply(wanted).bytes();
        return String.format(Locale.ROOT, bytes < 10 ? "%.2f" : "%,.0f", bytes);
    }
}
