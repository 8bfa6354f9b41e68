package io.emk.adapters.files.internal;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.InputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CsvTableTest {
    private static final String CLEAN = "id,cpu,price\ncafé,1.5,1234\nb,2,0.25\n";
    private static final List<String> ROWS = List.of("café 1500 1234.0", "b 2000 0.25");

    private final List<String> warnings = new ArrayList<>();

    static Stream<Arguments> savedFiles() throws IOException {
        return Stream.of(
                arguments("byte-order mark", ("\ufeff" + CLEAN).getBytes(UTF_8)),
                arguments("UTF-16LE", ("\ufeff" + CLEAN).getBytes(UTF_16LE)),
                arguments("UTF-16BE", ("\ufeff" + CLEAN).getBytes(UTF_16BE)),
                arguments("UTF-32LE", ("\ufeff" + CLEAN).getBytes(Charset.forName("UTF-32LE"))),
                arguments("gzip", gzip(CLEAN.getBytes(UTF_8))),
                text("CRLF", CLEAN.replace("\n", "\r\n")),
                text("CR", CLEAN.replace('\n', '\r')),
                text("tabs", CLEAN.replace(',', '\t')),
                text("decomposed accent", CLEAN.replace("é", "e\u0301")),
                text("decimal commas", "id;cpu;price\ncafé;1,5;1.234\nb;2;0,25\n"),
                text("grouped thousands", "id,cpu,price\ncafé,1.5,\"1,234\"\nb,2,0.25\n"),
                text("separator hint", "sep=;\nid;cpu;price\ncafé;1,5;1 234\nb;2;0,25\n"),
                text("title", "Tenants, as of May\nExported,2025-05-01\n\n" + CLEAN),
                text("padded title", "Tenants,,\n,,\n" + CLEAN + ",,\n"),
                text("comments", "# one, two, three\n" + CLEAN + "# the end\n"),
                text("spaces and case", " ID , Cpu ,\u00a0PRICE\n café , 1.5 , \"1234\" \n   \nb,2,0.25"),
                text("trailing separators", CLEAN.replace("\n", ",\n")),
                text("unit in a heading", "id,cpu (m),price (USD)\ncafé,1500,$1234\nb,2 cores,0.25\n"),
                text("repeated header", CLEAN.replace("\nb", "\nid,cpu,price\n---,---,---\nb")),
                text("code fence", "```\n" + CLEAN + "```\n"),
                text("total", CLEAN + "Total,3.5,1234.25\n"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("savedFiles")
    void givesTheCleanResultWithOrWithoutExpectedNames(String variant, byte[] bytes) {
        Input input = Input.read("t.csv", new ByteArrayInputStream(bytes), warnings::add);

        assertThat(rows(CsvTable.of(input, "id", "cpu"))).isEqualTo(ROWS);
        assertThat(rows(CsvTable.of(input))).isEqualTo(ROWS);
        assertThat(warnings.isEmpty()).isEqualTo(!variant.matches(".*title|total|code fence"));
    }

    static Stream<Arguments> badFiles() {
        return Stream.of(
                arguments("", "t.csv: This has no header"),
                arguments("id,cpu,price\na,1,\"1,234\"\n", "line 2: price is '1,234': that could be thousands"),
                arguments("id;cpu;price\na;1;1.234\n", "Write 1234 or 1.2340"),
                arguments("id,cpu,price\na,1,5,2\nb,2,5,3\n", "line 2: Cell 4, '2', has no heading"),
                arguments("id,cpu,price\na,1,2\nb,1\n", "line 3: This row has 2 of the header's 3 cells"),
                arguments("id,cpu,price\na,1,2\n\"b,1,2\n", "line 2: After this line a quote is left open"),
                arguments("id,cpu,price\na,1,NaN\n", "line 2: price is 'NaN'"),
                arguments("id,cpu,price\na,1K,1\n", "line 2: cpu is '1K': Kubernetes has no suffix 'K'"),
                arguments("id,cpu,price\na,,1\n", "line 2: cpu is missing"),
                arguments("id,cpu,CPU,price\na,1,1,1\n", "'cpu' and 'CPU' both give cpu"),
                arguments("id,price\na,1\n", "line 1: There is no column 'cpu'"));
    }

    @ParameterizedTest
    @MethodSource("badFiles")
    void refusesWithThePlaceAndTheValue(String text, String message) {
        assertThatThrownBy(() -> rows(CsvTable.of(Input.of("t.csv", text))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aLaterDateSettlesWhetherTheDayComesFirst() {
        assertThat(firstDate("03/04/2025", "25/04/2025")).isEqualTo("2025-04-03T00:00:00Z");
        assertThat(firstDate("03/04/2025", "04/25/2025")).isEqualTo("2025-03-04T00:00:00Z");
        assertThatThrownBy(() -> firstDate("03/04/2025", "04/05/2025")).hasMessageContaining("day or the month");
    }

    @Test
    void refusesASmallGzipThatUnpacksPastTheLimit() throws IOException {
        byte[] member = gzip(new byte[8 << 20]);
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        for (int i = 0; i <= 512 >> 3; i++) {
            members.write(member);
        }

        assertThatThrownBy(() -> Input.read("t.gz", new ByteArrayInputStream(members.toByteArray()), warnings::add))
                .hasMessageContaining("limit of 512 MiB");
    }

    private static Instant firstDate(String first, String second) {
        CsvTable table = CsvTable.of(Input.of("t.csv", "id,at\na,%s\nb,%s\n".formatted(first, second)));
        List<Instant> dates = new ArrayList<>();
        table.forEachRow(row -> dates.add(row.get(table.column("at")).instant()));
        return dates.get(0);
    }

    private static List<String> rows(CsvTable table) {
        CsvColumn id = table.column("id");
        CsvColumn cpu = table.column("cpu");
        CsvColumn price = table.column("price");
        List<String> rows = new ArrayList<>();
        table.forEachRow(row -> rows.add(row.get(id).text() + " " + row.get(cpu).quantity("cpu") + " "
                + row.get(price).number()));
        return rows;
    }

    private static Arguments text(String variant, String text) {
        return arguments(variant, text.getBytes(UTF_8));
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(bytes);
        }
        return packed.toByteArray();
    }
}
