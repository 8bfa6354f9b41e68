package io.emk.adapters.files.internal.report;

import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Builds one HTML page that needs no other file, no network and no script. Parts appear in the order in which they are
 * added, and all text is escaped. Not thread-safe.
 */
public final class Report {
    private static final int MOST_ROWS = 2000;
    private static final String PAGE = """
            <!DOCTYPE html>
            <html lang="en">
            <head>
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
            <title>%1$s</title>
            <style>
            body { font: 15px/1.5 system-ui, sans-serif; color: #1c2530; background: #fff; max-width: 1080px; margin: 2rem auto; padding: 0 1rem; }
            h1 { font-size: 1.7rem; margin-bottom: .4rem; }
            h2 { font-size: 1.2rem; margin-top: 2.2rem; border-bottom: 1px solid #d9dee4; }
            p, li, h1, figcaption { overflow-wrap: anywhere; }
            .figure { display: inline-block; margin: .5rem .5rem 0 0; padding: .6rem 1rem; border-radius: 6px; background: #f1f5f9; }
            .figure b { display: block; font-size: 1.35rem; }
            .warnings { padding: .6rem 1rem .6rem 2rem; border-left: 4px solid #e69f00; background: #fdf6e7; }
            figure { margin: 1.6rem 0; }
            figcaption b { display: block; }
            figcaption span { margin-right: 1.1rem; font-size: .9rem; }
            figcaption i { display: inline-block; width: .8em; height: .8em; margin-right: .35em; print-color-adjust: exact; }
            img { width: 100%%; }
            .table { overflow-x: auto; margin: 1.2rem 0; }
            table { border-collapse: collapse; min-width: 100%%; font-size: .9rem; font-variant-numeric: tabular-nums; }
            th, td { padding: .3rem .6rem; border-bottom: 1px solid #e4e7eb; text-align: left; vertical-align: top; unicode-bidi: isolate; }
            th { border-bottom-color: #8792a0; }
            .number { text-align: right; }
            </style>
            </head>
            <body>
            <h1>%1$s</h1>
            %2$s</body>
            </html>
            """;

    private final String title;
    private final StringBuilder body = new StringBuilder();

    /** Starts a page. */
    public Report(String title) {
        this.title = title;
    }

    /** Starts a section. */
    public Report heading(String heading) {
        return add("<h2>%s</h2>", escape(heading));
    }

    /** Adds a paragraph. */
    public Report text(String paragraph) {
        return add("<p>%s</p>", escape(paragraph));
    }

    /** Adds a headline figure. Several in a row stand side by side. */
    public Report figure(String label, String value) {
        return add("<div class=\"figure\"><b>%s</b>%s</div>", escape(value), escape(label));
    }

    /** Adds a list of warnings, or nothing if there are none. */
    public Report warnings(List<String> warnings) {
        StringBuilder items = new StringBuilder();
        warnings.forEach(warning -> items.append("<li>").append(escape(warning)).append("</li>"));
        return warnings.isEmpty() ? this : add("<ul class=\"warnings\">%s</ul>", items);
    }

    /** Adds a table's columns. Past 2,000 rows, it says how many are left out. */
    public Report table(Table<?> table) {
        List<List<String>> shown = IntStream.range(0, table.size())
                .limit(MOST_ROWS)
                .mapToObj(table::cells)
                .toList();
        List<Boolean> numeric = IntStream.range(0, table.headings().size())
                .mapToObj(i -> shown.stream().allMatch(row -> Table.isFigure(row.get(i))))
                .toList();
        StringBuilder lines = new StringBuilder(row("th", table.headings(), numeric));
        shown.forEach(row -> lines.append(row("td", row, numeric)));
        add("<div class=\"table\"><table>%s</table></div>", lines);
        return table.size() > MOST_ROWS ? text("%d more rows are left out.".formatted(table.size() - MOST_ROWS)) : this;
    }

    /** Draws a chart now. One with no data, or on a machine with no fonts, gives a line that says so. */
    public Report chart(Chart chart) {
        if (chart.values().getCount() == 0) {
            return text(chart.title + ": there is nothing to draw.");
        }
        if (!Fonts.AVAILABLE) {
            return text(chart.title + ": Java found no fonts to draw this with. Install fontconfig and a font.");
        }
        StringBuilder legend = new StringBuilder();
        for (int i = 0; i < chart.series.size(); i++) {
            legend.append("<span><i style=\"background:#%06x\"></i>%s</span> "
                    .formatted(
                            ChartPainter.colour(chart, i),
                            escape(chart.series.get(i).name())));
        }
        return add(
                "<figure><figcaption><b>%1$s</b>%2$s</figcaption><img alt=\"%1$s\" src=\"data:image/png;base64,%3$s\"></figure>",
                escape(chart.title), legend, Base64.getEncoder().encodeToString(ChartPainter.png(chart)));
    }

    /** Returns the page. */
    public String toHtml() {
        return PAGE.formatted(escape(title), body);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would add a dependency for one private method.
    private Report add(String markup, Object... escaped) {
        body.append(markup.formatted(escaped)).append('\n');
        return this;
    }

    private static String row(String tag, List<String> cells, List<Boolean> numeric) {
        StringBuilder row = new StringBuilder("<tr>");
        for (int i = 0; i < numeric.size(); i++) {
            row.append(
                    "<%s%s>%s</%1$s>".formatted(tag, numeric.get(i) ? " class=\"number\"" : "", escape(cells.get(i))));
        }
        return row.append("</tr>\n").toString();
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replaceAll("\\p{Cc}", " ");
    }
}
