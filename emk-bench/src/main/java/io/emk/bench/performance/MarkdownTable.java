package io.emk.bench.performance;

import java.util.List;
import java.util.stream.IntStream;

/** A table whose first columns hold text and whose others hold numbers. */
final class MarkdownTable {
    private final StringBuilder text = new StringBuilder();

    MarkdownTable(int textColumns, List<String> headings) {
        add(headings);
        add(IntStream.range(0, headings.size())
                .mapToObj(column -> column < textColumns ? "---" : "---:")
                .toList());
    }

    void add(List<String> cells) {
        text.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
