package io.emk.adapters.files;

import io.emk.adapters.spec.internal.text.Numeral;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.reader.CellRangeAddress;

/** The texts of a sheet's cells, by row number. As CSV, each row is on the line of its number. */
final class SheetGrid {
    private final Input input;
    private final SortedMap<Integer, List<String>> rows = new TreeMap<>();
    // The columns that hold anything are from the margin up to the width.
    private int margin = Integer.MAX_VALUE;
    private int width;
    private long size;

    SheetGrid(Input input) {
        this.input = input;
    }

    void add(int number, List<String> texts) {
        for (int i = 0; i < texts.size(); i++) {
            margin = texts.get(i).isEmpty() ? margin : Math.min(margin, i);
            width = texts.get(i).isEmpty() ? width : Math.max(width, i + 1);
            size += texts.get(i).length() + Integer.BYTES;
        }
        rows.put(number, new ArrayList<>(texts));
        RawBytes.requireWithinLimit(input.name(), size + number + 3L * width * rows.size());
    }

    /**
     * Of merged cells, a file has the value only in the first. This gives it to all that a reader sees it in, but for rows
     * that hold nothing else. Merged columns that are alone in their row are a caption, and are dropped.
     */
    void unmerge(CellRangeAddress merged) {
        int top = merged.getFirstRow() + 1;
        int from = merged.getFirstColumn();
        int to = Math.min(width, merged.getLastColumn() + 1);
        String text = cell(rows.getOrDefault(top, List.of()), from);
        if (text.isEmpty()) {
            return;
        }
        rows.subMap(top, merged.getLastRow() + 2).forEach((number, row) -> {
            size += row.size() + (long) (to - from) * text.length();
            RawBytes.requireWithinLimit(input.name(), size);
            boolean alone = IntStream.range(0, row.size())
                    .allMatch(i -> merged.containsColumn(i) || row.get(i).isEmpty());
            if (alone && number == top && to - from > 1) {
                input.warn(number, "The merged cells %s were taken for a caption, and skipped.".formatted(merged));
                row.clear();
            } else if (!alone && (number > top || to - from > 1)) {
                if (Numeral.looksNumeric(text)) {
                    throw input.error(
                            top,
                            "The cells %s are merged, so '%s' could be for each or for all together. Unmerge them, and give each its value."
                                    .formatted(merged, text));
                }
                row.addAll(Collections.nCopies(Math.max(0, to - row.size()), ""));
                Collections.fill(row.subList(from, to), text);
            }
        });
    }

    String toCsv() {
        StringBuilder csv = new StringBuilder();
        int line = 1;
        for (Map.Entry<Integer, List<String>> row : rows.entrySet()) {
            csv.append("\n".repeat(row.getKey() - line));
            line = row.getKey();
            for (int i = margin; i < width; i++) {
                String text = cell(row.getValue(), i)
                        .replace("\"", "\"\"")
                        .replace('\n', ' ')
                        .replace('\r', ' ');
                csv.append(i == margin ? "\"" : ",\"").append(text).append('"');
            }
        }
        return csv.toString();
    }

    private static String cell(List<String> row, int column) {
        return column < row.size() ? row.get(column) : "";
    }
}
