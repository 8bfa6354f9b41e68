package io.emk.topsis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Cases with known results, from files. */
class SharedCasesTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TestFactory
    Stream<DynamicTest> edges() throws IOException {
        try (InputStream cases = getClass().getResourceAsStream("/topsis-edges.json")) {
            return tests(JSON.readTree(cases));
        }
    }

    @Tag("shared")
    @TestFactory
    Stream<DynamicTest> publishedTables() throws IOException {
        String shared = Objects.requireNonNull(System.getenv("EMK_SHARED"), "Set EMK_SHARED to the shared folder.");
        return tests(JSON.readTree(Path.of(shared, "cases", "published.json").toFile())
                .get("topsis"));
    }

    private static Stream<DynamicTest> tests(JsonNode cases) {
        assertThat(cases).isNotEmpty();
        return cases.valueStream()
                .map(example -> dynamicTest(example.get("name").asText(), () -> check(example)));
    }

    private static void check(JsonNode example) {
        JsonNode matrix = example.get("matrix");
        Topsis.Builder builder = Topsis.builder()
                .normalization(Normalization.valueOf(
                        upper(example.path("normalization").asText("vector"))));
        double[][] columns = new double[example.get("weights").size()][matrix.size()];
        for (int column = 0; column < columns.length; column++) {
            Direction direction = Direction.valueOf(
                    upper(example.get("directions").get(column).asText()));
            builder.add(Criterion.of(
                    "c" + column, direction, example.get("weights").get(column).asDouble()));
            for (int row = 0; row < matrix.size(); row++) {
                columns[column][row] = matrix.get(row).get(column).asDouble();
            }
        }
        List<String> ids =
                IntStream.range(0, matrix.size()).mapToObj(row -> "a" + row).toList();

        Ranking ranking = builder.build().rank(ids, columns);

        for (int row = 0; row < ids.size(); row++) {
            assertThat(ranking.score(row))
                    .isCloseTo(
                            example.get("scores").get(row).asDouble(),
                            within(example.path("tolerance").asDouble(1e-12)));
            if (example.has("ranks")) {
                assertThat(ranking.rank(row))
                        .isEqualTo(example.get("ranks").get(row).asInt());
            }
        }
    }

    private static String upper(String text) {
        return text.toUpperCase(Locale.ROOT);
    }
}
