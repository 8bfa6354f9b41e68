package io.emk.adapters.files.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReportTest {
    private static final String NAME = "<b onclick=\"x\">R&D</b>";

    @Test
    void aNameStaysTextWhereverItStands() {
        String html = new Report(NAME)
                .heading(NAME)
                .text(NAME)
                .figure(NAME, NAME)
                .warnings(List.of(NAME))
                .table(Table.of(List.of(NAME)).column(NAME, it -> it))
                .chart(Chart.bars(NAME, NAME, List.of(NAME, "")).series(NAME, List.of(1.0, Double.NaN), y -> y))
                .chart(Chart.steps(NAME, NAME, NAME).series(NAME, List.of(1), x -> x, y -> 0))
                .toHtml();

        assertThat(html)
                .contains("&lt;b onclick=&quot;x&quot;&gt;R&amp;D&lt;/b&gt;")
                .doesNotContain("<b onclick", "http://", "https://", "<script");
        assertThat(html).contains(Fonts.AVAILABLE ? "data:image/png;base64,iVBOR" : "found no fonts");
    }

    @Test
    void thinningKeepsALonePeak() {
        List<Integer> xs = IntStream.range(0, 100_000).boxed().toList();

        Chart.Series line = Chart.lines("t", "x", "y")
                .series("s", xs, x -> x, x -> x == 54_321 ? 9 : 0)
                .series
                .get(0);

        assertThat(line.xs()).hasSizeLessThan(7000).contains(0.0, 54_321.0, 99_999.0);
        assertThat(line.ys()).contains(9.0);
    }

    @Test
    void saysWhatItLeavesOut() {
        String html = new Report("t")
                .chart(Chart.lines("Demand", "x", "y"))
                .table(Table.of(2003, row -> "a").column("id", it -> it))
                .toHtml();

        assertThat(html).contains("Demand: there is nothing to draw.", "3 more rows are left out.");
    }
}
