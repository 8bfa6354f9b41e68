package io.emk.bench.performance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.Font;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Feeds invented times to the writers, so that a long study cannot end in a mistake of theirs. */
class PageTest {
    private static Measurement invented(Case wanted) {
        if (wanted.equals(Case.yarnDivision(10_000))) {
            return Measurement.FAILED;
        }
        double micros = wanted.size() * (wanted.method().equals("textbook") ? 0.125 : 0.005);
        return new Measurement(new Estimate(micros, micros * 0.03), 0);
    }

    @Test
    void writesEachRatioUnderItsKey() {
        assertThat(new Headlines(PageTest::invented).json())
                .contains("\"vectorVsTextbook\": 25.00,", "\"divideVsYarn\": null,", "\"decisionVsYarn\": 1.00\n");
    }

    @Test
    void fillsEverySectionOfTheShippedPageAndKeepsItsProse() throws IOException {
        Page page = new Page(Files.readString(Path.of("../docs/performance.md")));

        new Headlines(PageTest::invented).sections().forEach(page::set);
        page.set("machine", "On paper.\n");
        page.setSweeps(PageTest::invented);

        assertThat(page.toString())
                .contains("| 25.0 ± 1.1 | 20 |", "| 1.00 ± 0.04 | 10 (missed) |", "| 10,000 | 50.0 ± 1.5 | failed |")
                .contains("| 125,000 ± 3,800 |", "## Limits");
    }

    @Test
    void drawsTheChartsWhereThereIsAFont(@TempDir Path folder) throws IOException {
        Throwable noFont = catchThrowable(() -> new Font(Font.SANS_SERIF, Font.PLAIN, 12).canDisplay('a'));
        assumeTrue(noFont == null, "A bare JDK may have no fonts.");

        Page.drawCharts(PageTest::invented, folder);

        assertThat(folder.resolve("images/performance-decision.png")).isNotEmptyFile();
    }
}
