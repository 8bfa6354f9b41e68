package io.emk.bench.performance;

import java.util.List;

/** The performance page. Its prose is kept; what stands between a pair of marker comments is replaced. */
final class Page {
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

    @Override
    public String toString() {
        return text;
    }
}
