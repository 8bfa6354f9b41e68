package io.emk.bench.performance;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The figures of the quick study, as Markdown tables and as JSON. */
final class Headlines {
    private final Function<Case, Measurement> measure;

    Headlines(Function<Case, Measurement> measure) {
        this.measure = measure;
    }

    /** Returns the tables, by the name of their place on the page. */
    Map<String, String> sections() {
        Map<String, String> sections = new LinkedHashMap<>();
        sections.put("ratios", ratios());
        sections.put("garbage", garbage());
        sections.put("limits", limits());
        return sections;
    }

    /** Returns the ratios by key; one that could not be measured is null. */
    String json() {
        return Ratio.ALL.stream()
                .map(ratio -> "  \"%s\": %s".formatted(ratio.key(), number(ratio.from(measure))))
                .collect(Collectors.joining(",\n", "{\n", "\n}\n"));
    }

    private static String number(Estimate estimate) {
        return estimate.failed() ? "null" : String.format(Locale.ROOT, "%.2f", estimate.mean());
    }

    private String ratios() {
        MarkdownTable table = new MarkdownTable(2, List.of("Key", "What", "Times as fast", "Target"));
        for (Ratio ratio : Ratio.ALL) {
            Estimate found = ratio.from(measure);
            String target = ratio.target() + (found.mean() >= ratio.target() ? "" : " (missed)");
            table.add(List.of("`" + ratio.key() + "`", ratio.description(), found.toString(), target));
        }
        return table.toString();
    }

    private String garbage() {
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

    private String limits() {
        MarkdownTable table = new MarkdownTable(1, List.of("Comparison", "Times as long"));
        table.add(List.of(
                "The whole decision for 100,000 tenants, against 10,000 (target: at most 15)",
                over(Case.decision(100_000), Case.decision(10_000))));
        table.add(List.of("Scoring 1,000,000 × 10 on one thread, against two", over(Case.threads(1), Case.threads(2))));
        table.add(List.of(
                "Worst case, where every change forces a rescan, against a bare full pass",
                over(Ratio.dynamic("worst"), Ratio.dynamic("rescan"))));
        return table.toString();
    }

    private String over(Case slower, Case faster) {
        return measure.apply(slower)
                .micros()
                .over(measure.apply(faster).micros())
                .toString();
    }
}
