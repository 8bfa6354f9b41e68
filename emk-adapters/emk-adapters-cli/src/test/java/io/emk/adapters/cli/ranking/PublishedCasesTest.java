package io.emk.adapters.cli.ranking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.emk.adapters.cli.EmkRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Tables from the literature, through the commands. */
@Tag("shared")
class PublishedCasesTest {
    @TestFactory
    Stream<DynamicTest> scores() throws IOException {
        return cases("topsis", table -> {
            JsonNode result = EmkRun.withInput(
                            csv(table),
                            "rank",
                            "-",
                            "--output=json",
                            "--weights=" + list(table.get("weights")),
                            "--directions=" + list(table.get("directions")),
                            "--normalization=" + table.get("normalization").asText())
                    .json();
            assertClose(result.findValues("score").stream(), table, "scores");
        });
    }

    @TestFactory
    Stream<DynamicTest> weightsFromData() throws IOException {
        return cases("weights", table -> {
            String method = "--method=" + table.get("method").asText();
            String directions = "--directions=" + list(table.get("directions"));
            JsonNode result = EmkRun.withInput(csv(table), "weights", "-", "--output=json", method, directions)
                    .json();
            assertClose(result.findValues("weight").stream(), table, "weights");
        });
    }

    @TestFactory
    Stream<DynamicTest> weightsFromJudgements() throws IOException {
        return cases("ahp", table -> {
            JsonNode result = EmkRun.withInput(csv(table), "weights", "-", "--output=json", "--method=ahp")
                    .json();
            assertClose(result.findValues("weight").stream(), table, "weights");
            if (table.has("consistencyRatio")) {
                assertThat(result.get("consistencyRatio").asDouble())
                        .isCloseTo(table.get("consistencyRatio").asDouble(), within(0.0005));
            }
        });
    }

    private static Stream<DynamicTest> cases(String group, Consumer<JsonNode> check) throws IOException {
        Path file = Path.of(Objects.requireNonNull(System.getenv("EMK_SHARED"), "EMK_SHARED"), "cases/published.json");
        JsonNode tables = new ObjectMapper().readTree(file.toFile()).get(group);
        assertThat(tables).isNotEmpty();
        return tables.valueStream().map(table -> dynamicTest(table.get("name").asText(), () -> check.accept(table)));
    }

    private static void assertClose(Stream<JsonNode> actual, JsonNode table, String field) {
        assertThat(actual.mapToDouble(JsonNode::asDouble).toArray())
                .containsExactly(
                        table.get(field)
                                .valueStream()
                                .mapToDouble(JsonNode::asDouble)
                                .toArray(),
                        within(table.get("tolerance").asDouble()));
    }

    private static String csv(JsonNode table) {
        JsonNode rows = table.get("matrix");
        StringBuilder csv = new StringBuilder("id");
        IntStream.range(0, rows.get(0).size()).forEach(i -> csv.append(",n").append(i));
        IntStream.range(0, rows.size()).forEach(i -> csv.append("\nn" + i + "," + list(rows.get(i))));
        return csv.toString();
    }

    private static String list(JsonNode values) {
        return values.valueStream().map(JsonNode::asText).collect(Collectors.joining(","));
    }
}
