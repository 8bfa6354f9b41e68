package io.emk.adapters.files.internal.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.XYSeries.XYSeriesRenderStyle;
import org.knowm.xchart.style.AxesChartStyler;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Draws a chart as a PNG. The title and the legend are left to the page, where they can wrap and be searched. */
final class ChartPainter {
    private static final int WIDTH = 920;
    private static final int HEIGHT = 340;
    // Two pixels for each of the page's, to stay sharp on dense screens.
    private static final int SCALE = 2;
    private static final int LONGEST_LABEL = 24;
    private static final int LABEL_CHARACTERS_ACROSS = 100;
    private static final int REFERENCE = 0x555555;
    // Okabe and Ito's palette, which people with any common colour blindness can tell apart.
    private static final int[] PALETTE = {0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x000000, 0xf0e442
    };

    private ChartPainter() {}

    static int colour(Chart chart, int index) {
        long earlier = chart.series.stream()
                .limit(index)
                .filter(series -> !series.isReference())
                .count();
        return chart.series.get(index).isReference() ? REFERENCE : PALETTE[(int) (earlier % PALETTE.length)];
    }

    static byte[] png(Chart chart) {
        BufferedImage image = new BufferedImage(SCALE * WIDTH, SCALE * HEIGHT, BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = image.createGraphics();
        canvas.scale(SCALE, SCALE);
        if (chart.kind == Chart.Kind.BARS) {
            bars(chart).paint(canvas, WIDTH, HEIGHT);
        } else {
            lines(chart).paint(canvas, WIDTH, HEIGHT);
        }
        canvas.dispose();
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(png)) {
            ImageIO.write(image, "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return png.toByteArray();
    }

    private static CategoryChart bars(Chart chart) {
        CategoryChart bars = new CategoryChart(WIDTH, HEIGHT);
        style(bars.getStyler(), chart);
        bars.setYAxisTitle(chart.yLabel);
        List<String> labels = IntStream.range(0, chart.categories.size())
                .mapToObj(i -> label(chart.categories.get(i), i))
                .toList();
        int longest = labels.stream().mapToInt(String::length).max().orElse(0);
        bars.getStyler().setAvailableSpaceFill(0.75).setPlotGridVerticalLinesVisible(false);
        // Or XChart would label only every second group.
        bars.getStyler().setXAxisTickMarkSpacingHint(1);
        if (longest * labels.size() > LABEL_CHARACTERS_ACROSS) {
            bars.getStyler().setXAxisLabelRotation(45);
            bars.getStyler().setXAxisLabelAlignment(AxesChartStyler.TextAlignment.Right);
        }
        for (int i = 0; i < chart.series.size(); i++) {
            bars.addSeries("series " + i, labels, chart.series.get(i).ys()).setFillColor(new Color(colour(chart, i)));
        }
        return bars;
    }

    private static XYChart lines(Chart chart) {
        XYChart lines = new XYChart(WIDTH, HEIGHT);
        style(lines.getStyler(), chart);
        lines.setXAxisTitle(chart.xLabel);
        lines.setYAxisTitle(chart.yLabel);
        lines.getStyler().setXAxisTickMarkSpacingHint(130);

        for (int i = 0; i < chart.series.size(); i++) {
            Chart.Series series = chart.series.get(i);
            Color colour = new Color(colour(chart, i));

            XYSeries line = lines.addSeries("series " + i, series.xs(), series.ys());
            line.setXYSeriesRenderStyle(
                    chart.kind == Chart.Kind.STEPS ? XYSeriesRenderStyle.Step : XYSeriesRenderStyle.Line);
            line.setMarker(series.xs().size() == 1 ? SeriesMarkers.CIRCLE : SeriesMarkers.NONE);
            line.setMarkerColor(colour);
            line.setLineColor(colour);
            line.setLineStyle(
                    new BasicStroke(series.isReference() ? 1 : 1.75f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        }
        return lines;
    }

    private static void style(AxesChartStyler style, Chart chart) {
        Font font = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
        style.setLegendVisible(false).setChartBackgroundColor(Color.WHITE).setPlotBorderVisible(false);
        style.setPlotContentSize(0.97).setLocale(Locale.ROOT);
        style.setAxisTitleFont(font).setAxisTickLabelsFont(font).setAxisTicksLineVisible(false);
        style.setPlotGridLinesColor(new Color(0xe4e7eb)).setPlotGridLinesStroke(new BasicStroke(1));
        style.setDecimalPattern("#,##0.######");
        style.setYAxisLabelAlignment(AxesChartStyler.TextAlignment.Right);
        // An axis that starts above zero would make small differences look large.
        if (chart.values().getMin() >= 0) {
            style.setYAxisMin(0.0);
            if (chart.values().getMax() == 0) {
                style.setYAxisMax(1.0);
            }
        }
    }

    // XChart merges equal labels, so a shortened one carries its position.
    private static String label(String name, int index) {
        String plain = name.replaceAll("\\p{Cntrl}", " ");
        boolean fits = !plain.isBlank() && plain.length() <= LONGEST_LABEL;
        return fits ? plain : plain.substring(0, Math.min(plain.length(), LONGEST_LABEL - 4)) + "…" + (index + 1);
    }
}
