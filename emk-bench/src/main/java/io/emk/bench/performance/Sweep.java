package io.emk.bench.performance;

import io.emk.bench.topsis.Data;
import java.awt.Color;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.knowm.xchart.ChartEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYChartBuilder;
import org.knowm.xchart.style.Styler;

/** Several benchmarks over all sizes, as a table and as a chart. */
record Sweep(String title, String sizeName, List<Integer> sizes, List<Series> series) {
    private static final List<Integer> ROWS = List.of(100, 1000, 10_000, 100_000, Case.MILLION);
    private static final List<Integer> TENANTS = List.of(100, 1000, 10_000, 100_000);

    private static final List<Series> SCORING = List.of(
            new Series("EMK, vector", rows -> Case.scoring("vector", rows)),
            new Series("EMK, plain", rows -> Case.scoring("plain", rows)),
            new Series("EJML", rows -> Case.scoring("ejml", rows)),
            new Series("Commons Math", rows -> Case.scoring("commonsMath", rows)),
            new Series("Textbook", rows -> Case.scoring("textbook", rows)));
    private static final List<Series> DYNAMIC = List.of(
            new Series("Random cell", rows -> Case.dynamic("update", rows, Data.UNIFORM)),
            new Series("Worsen the best", rows -> Case.dynamic("place", rows, Data.UNIFORM)),
            new Series("Worst case", rows -> Case.dynamic("worst", rows, Data.UNIFORM)));
    private static final List<Series> DECISION = List.of(
            new Series("EMK, one resource", Case::division),
            new Series("YARN, one resource", Case::yarnDivision),
            new Series("EMK, whole decision", Case::decision),
            new Series("YARN, three resources", Case::yarnThreeDivisions));

    /** The charts, by the names of their images. */
    static final Map<String, Sweep> ALL = Map.of(
            "scoring", new Sweep("All scores, 10 criteria, uniform data", "Rows", ROWS, SCORING),
            "dynamic", new Sweep("One change and the best, 10 criteria, uniform data", "Rows", ROWS, DYNAMIC),
            "decision", new Sweep("Dividing capacity", "Tenants", TENANTS, DECISION));

    record Series(String name, IntFunction<Case> cases) {}

    String table(Function<Case, Measurement> measure) {
        MarkdownTable table = new MarkdownTable(
                0,
                Stream.concat(Stream.of(sizeName), series.stream().map(Series::name))
                        .toList());
        for (int size : sizes) {
            List<String> cells = new ArrayList<>(List.of(String.format(Locale.ROOT, "%,d", size)));
            series.forEach(one ->
                    cells.add(measure.apply(one.cases().apply(size)).micros().toString()));
            table.add(cells);
        }
        return title + ", in µs:\n\n" + table;
    }

    /** Unlike the table, it needs a font. */
    void draw(Function<Case, Measurement> measure, Path png) throws IOException {
        XYChart chart = new XYChartBuilder()
                .width(760)
                .height(420)
                .title(title)
                .xAxisTitle(sizeName)
                .yAxisTitle("Microseconds")
                .build();
        chart.getStyler().setXAxisLogarithmic(true).setYAxisLogarithmic(true);
        chart.getStyler().setLegendPosition(Styler.LegendPosition.InsideNW).setChartBackgroundColor(Color.WHITE);
        for (Series one : series) {
            Function<Integer, Estimate> time =
                    size -> measure.apply(one.cases().apply(size)).micros();
            List<Integer> timed =
                    sizes.stream().filter(size -> !time.apply(size).failed()).toList();
            if (!timed.isEmpty()) {
                chart.addSeries(
                        one.name(),
                        timed,
                        timed.stream().map(time).map(Estimate::mean).toList());
            }
        }
        Files.write(png, ChartEncoder.getBytes(chart, "png"));
    }
}
