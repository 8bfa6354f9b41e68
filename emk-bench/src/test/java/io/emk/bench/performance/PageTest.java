package io.emk.bench.performance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.Font;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
        assertThat(new Headlines(PageTest::invented)
                        .json(Ratio.TABLES.values().stream()
                                .flatMap(List::stream)
                                .toList()))
                .contains("\"vectorVsTextbook\": 25.00,", "\"divideVsYarn\": null,", "\"decisionGrowth\": 10.00");
    }

    @Test
    void fillsEverySectionOfTheShippedPageAndKeepsItsProse() throws IOException {
        Page page = new Page(Files.readString(Path.of("../docs/performance.md")));

        Headlines headlines = new Headlines(PageTest::invented);
        Ratio.TABLES.forEach((section, ratios) -> page.set(section, headlines.table(ratios)));
        page.set("garbage", headlines.garbage());
        page.set("machine", "On paper.\n");
        page.setRow(List.of("`vectorVsEjml`", "again"));

        assertThat(page.toString())
                .contains(
                        "| 50.0 ± 1.5 | 25.0 ± 1.1 times as fast | 22 |",
                        "| 1.00 ± 0.04 times as fast | 500 (missed) |",
                        "| 1.00 ± 0.04 times as long | 3 |",
                        "| 1.00 ± 0.04 times as long | 0.85 (missed) |",
                        "\n| `vectorVsEjml` | again |\n")
                .contains("## Limits");
        assertThat(Sweep.ALL.get("decision").table(PageTest::invented)).contains("| 10,000 | 50.0 ± 1.5 | failed |");
    }

    @Test
    void drawsTheChartsWhereThereIsAFont(@TempDir Path folder) throws IOException {
        Throwable noFont = catchThrowable(() -> new Font(Font.SANS_SERIF, Font.PLAIN, 12).canDisplay('a'));
        assumeTrue(noFont == null, "A bare JDK may have no fonts.");

        Sweep.ALL.get("decision").draw(PageTest::invented, folder.resolve("decision.png"));

        assertThat(folder.resolve("decision.png")).isNotEmptyFile();
    }
}
