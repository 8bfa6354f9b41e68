package io.emk.adapters.files.internal.report;

import java.util.ArrayList;
import java.util.List;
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

    /**
     * Adds a series of bars.
     *
     * @throws IllegalArgumentException unless there is one value for each category
     */
    public Chart series(String name, double[] values) {
        requireLength(name, values, categories.size());
        List<Double> ys = IntStream.range(0, values.length)
                .mapToObj(i -> Double.isFinite(values[i]) ? values[i] : Double.NaN)
                .toList();
        series.add(new Series(name, List.of(), ys, false));
        return this;
    }

    /**
     * Adds a line, with x in rising order. A long one is thinned in a way that keeps every peak and trough.
     *
     * @throws IllegalArgumentException if the lengths differ, or this is a bar chart
     */
    public Chart series(String name, double[] xs, double[] ys) {
        return line(name, xs, ys, false);
    }

    /** Adds a thin grey line, such as a capacity, as {@link #series(String, double[], double[])} adds others. */
    public Chart reference(String name, double[] xs, double[] ys) {
        return line(name, xs, ys, true);
    }

    private Chart line(String name, double[] xs, double[] ys, boolean isReference) {
        requireLength(name, ys, xs.length);
        if (kind == Kind.BARS) {
            throw new IllegalArgumentException("Series '%s' has x values. Bars take only heights.".formatted(name));
        }
        int[] finite = IntStream.range(0, xs.length)
                .filter(i -> Double.isFinite(xs[i]) && Double.isFinite(ys[i]))
                .toArray();
        List<Integer> kept = new ArrayList<>();
        int width = Math.max(1, finite.length / BUCKETS);
        for (int from = 0; from < finite.length; from += width) {
            int to = Math.min(finite.length, from + width);
            int low = finite[from];
            int high = finite[from];
            for (int i = from; i < to; i++) {
                low = ys[finite[i]] < ys[low] ? finite[i] : low;
                high = ys[finite[i]] > ys[high] ? finite[i] : high;
            }
            IntStream.of(finite[from], low, high, finite[to - 1])
                    .sorted()
                    .distinct()
                    .forEach(kept::add);
        }
        if (!kept.isEmpty()) {
            series.add(new Series(
                    name,
                    kept.stream().map(i -> xs[i]).toList(),
                    kept.stream().map(i -> ys[i]).toList(),
                    isReference));
        }
        return this;
    }

    private static void requireLength(String name, double[] values, int expected) {
        if (values.length != expected) {
            throw new IllegalArgumentException(
                    "Series '%s' has %d values. Give %d.".formatted(name, values.length, expected));
        }
    }
}
