package io.emk.bench.performance;

import io.emk.bench.topsis.Data;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The performance page. Its prose is kept; what stands between a pair of marker comments is replaced. */
final class Page {
    /** The charts, by the names of their images. */
    static final Map<String, Sweep> SWEEPS = Map.of(
            "scoring", Sweep.scoring(10, Data.UNIFORM),
            "dynamic", Sweep.dynamic(Data.UNIFORM),
            "decision", Sweep.decision());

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

    /** Replaces the row of a table that begins with the same cell. */
    void setRow(List<String> cells) {
        int start = text.indexOf("| " + cells.get(0) + " |");
        if (start < 0) {
            throw new IllegalStateException(
                    "The page has no row for %s. Measure its whole table.".formatted(cells.get(0)));
        }
        text = text.substring(0, start) + "| " + String.join(" | ", cells) + " |"
                + text.substring(text.indexOf('\n', start));
    }

    /** Draws one of {@link #SWEEPS} under the page's folder. Unlike the tables, it needs a font. */
    static void drawChart(String section, Sweep sweep, Function<Case, Measurement> measure, Path folder)
            throws IOException {
        Files.createDirectories(folder.resolve("images"));
        sweep.draw(measure, folder.resolve("images/performance-" + section + ".png"));
    }

    @Override
    public String toString() {
        return text;
    }
}
