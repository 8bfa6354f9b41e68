package io.emk.adapters.files.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReportTest {
    private static final String NAME = "<b onclick=\"x\">R&D</b>";

    @Test
    void aNameStaysTextWhereverItStands() {
        String html = Report.titled(NAME)
                .heading(NAME)
                .text(NAME)
                .figure(NAME, NAME)
                .warnings(List.of(NAME))
                .table(List.of(NAME), List.of(List.of(NAME)))
                .chart(Chart.bars(NAME, NAME, List.of(NAME, "")).series(NAME, new double[] {1, Double.NaN}))
                .chart(Chart.steps(NAME, NAME, NAME).series(NAME, new double[] {1}, new double[] {0}))
                .toHtml();

        assertThat(html)
                .contains("&lt;b onclick=&quot;x&quot;&gt;R&amp;D&lt;/b&gt;")
                .doesNotContain("<b onclick", "http://", "https://", "<script");
        assertThat(html).contains(Fonts.AVAILABLE ? "data:image/png;base64,iVBOR" : "found no fonts");
    }

    @Test
    void thinningKeepsALonePeak() {
        double[] xs = IntStream.range(0, 100_000).asDoubleStream().toArray();
        double[] ys = new double[xs.length];
        ys[54_321] = 9;

        Chart.Series line =
                Chart.lines("t", "x", "y").series("s", xs, ys).series.get(0);

        assertThat(line.xs()).hasSizeLessThan(7000).contains(0.0, 54_321.0, 99_999.0);
        assertThat(line.ys()).contains(9.0);
    }

    @Test
    void saysWhatItLeavesOut() {
        String html = Report.titled("t")
                .chart(Chart.lines("Demand", "x", "y"))
                .table(List.of("id"), Collections.nCopies(2003, List.of("a")))
                .toHtml();

        assertThat(html).contains("Demand: there is nothing to draw.", "3 more rows are left out.");
    }
}
