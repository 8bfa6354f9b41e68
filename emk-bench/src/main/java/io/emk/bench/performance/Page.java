package io.emk.bench.performance;

import io.emk.bench.topsis.Data;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The performance page. Its prose is kept; what stands between a pair of marker comments is replaced. */
final class Page {
    static final Map<String, List<Sweep>> SWEEPS = Map.of(
            "scoring", List.of(Sweep.scoring(10, Data.UNIFORM)),
            "dynamic", List.of(Sweep.dynamic(Data.UNIFORM), Sweep.dynamic(Data.SKEWED)),
            "decision", List.of(Sweep.decision()));

    private static final String END = "<!-- end -->";

    private String text;

    Page(String text) {
        this.text = text;
    }

    void set(String section, String content) {
        String marker = "<!-- figures: " + section + " -->";
        int start = text.indexOf(marker);
        int end = text.indexOf(END, start);
        if (start < 0 || end < 0) {
            throw new IllegalStateException(
                    "The page lacks %s or the %s after it. Put it back.".formatted(marker, END));
        }
        text = text.substring(0, start) + marker + "\n\n" + content + "\n" + text.substring(end);
    }

    /** Fills in one of {@link #SWEEPS}: its tables over all sizes, under a link to its chart. */
    void setSweeps(String section, List<Sweep> sweeps, Function<Case, Measurement> measure) {
        String tables = sweeps.stream().map(sweep -> sweep.table(measure)).collect(Collectors.joining("\n"));
        set(section, "![%s](%s)\n\n%s".formatted(sweeps.get(0).title(), image(section), tables));
    }

    /** Draws that chart under the page's folder. Unlike the tables, it needs a font. */
    static void drawChart(String section, Sweep sweep, Function<Case, Measurement> measure, Path folder)
            throws IOException {
        Files.createDirectories(folder.resolve("images"));
        sweep.draw(measure, folder.resolve(image(section)));
    }

    private static String image(String section) {
        return "images/performance-" + section + ".png";
    }

    @Override
    public String toString() {
        return text;
    }
}
