package io.emk.adapters.files.internal.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A chart for a {@link Report}. Values that are not finite are left out. Not thread-safe. */
public final class Chart {
    // Twice as many as the picture has pixels across; more could not be seen.
    private static final int BUCKETS = 1600;

    enum Kind {
        BARS,
        LINES,
        STEPS
    }

    record Series(String name, List<Double> xs, List<Double> ys, boolean isReference) {}

    final Kind kind;
    final String title;
    final String xLabel;
    final String yLabel;
    final List<String> categories;
    final List<Series> series = new ArrayList<>();

    private Chart(Kind kind, String title, String xLabel, String yLabel, List<String> categories) {
        this.kind = kind;
        this.title = title;
        this.xLabel = xLabel;
        this.yLabel = yLabel;
        this.categories = List.copyOf(categories);
    }

    /** Starts a bar chart, with one group of bars for each category. Up to about 20 can be told apart. */
    public static Chart bars(String title, String yLabel, List<String> categories) {
        return new Chart(Kind.BARS, title, "", yLabel, categories);
    }

    /** Starts a chart whose points are joined by straight lines. */
    public static Chart lines(String title, String xLabel, String yLabel) {
        return new Chart(Kind.LINES, title, xLabel, yLabel, List.of());
    }

    /** Starts a chart in which each value holds until the next, as prices and quotas do. */
    public static Chart steps(String title, String xLabel, String yLabel) {
        return new Chart(Kind.STEPS, title, xLabel, yLabel, List.of());
    }

    /** Adds a series of bars, from one item for each category. */
    public <T> Chart series(String name, List<T> items, ToDoubleFunction<T> height) {
        List<Double> ys = items.stream()
                .mapToDouble(height)
                .mapToObj(y -> Double.isFinite(y) ? y : Double.NaN)
                .toList();
        series.add(new Series(name, List.of(), ys, false));
        return this;
    }

    /** Adds a line, with x in rising order. A long one is thinned in a way that keeps every peak and trough. */
    public <T> Chart series(String name, List<T> points, ToDoubleFunction<T> x, ToDoubleFunction<T> y) {
        return line(name, points, x, y, false);
    }

    /** Adds a line that is thin and grey, such as a capacity. */
    public <T> Chart reference(String name, List<T> points, ToDoubleFunction<T> x, ToDoubleFunction<T> y) {
        return line(name, points, x, y, true);
    }

    private <T> Chart line(
            String name, List<T> points, ToDoubleFunction<T> x, ToDoubleFunction<T> y, boolean isReference) {
        List<T> finite = points.stream()
                .filter(it -> Double.isFinite(x.applyAsDouble(it) + y.applyAsDouble(it)))
                .toList();
        List<T> kept = new ArrayList<>();
        int width = Math.max(1, finite.size() / BUCKETS);
        for (int from = 0; from < finite.size(); from += width) {
            List<T> bucket = finite.subList(from, Math.min(finite.size(), from + width));
            int low = bucket.indexOf(Collections.min(bucket, Comparator.comparingDouble(y)));
            int high = bucket.indexOf(Collections.max(bucket, Comparator.comparingDouble(y)));
            IntStream.of(0, low, high, bucket.size() - 1).sorted().distinct().forEach(i -> kept.add(bucket.get(i)));
        }
        if (!kept.isEmpty()) {
            List<Double> xs = kept.stream().map(x::applyAsDouble).toList();
            series.add(new Series(name, xs, kept.stream().map(y::applyAsDouble).toList(), isReference));
        }
        return this;
    }

    DoubleSummaryStatistics values() {
        return series.stream()
                .flatMap(it -> it.ys().stream())
                .filter(Double::isFinite)
                .collect(Collectors.summarizingDouble(y -> y));
    }
}
