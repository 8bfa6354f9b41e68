package io.emk.adapters.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"Shift_JIS,西田 松田", "GBK,张三", "windows-1250,Łódź", "windows-1252,café", "UTF-16LE,plain"})
    void anotherEncodingIsRefusedUnlessItIsNamed(String encoding, String text) throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), text, Charset.forName(encoding));

        assertThatThrownBy(() -> Input.read(file, warning -> {}))
                .hasMessageContainingAll("Save it as UTF-8", "--encoding");
        assertThat(Input.read(file, Charset.forName(encoding), null, warning -> {})
                        .text())
                .isEqualTo(text);
    }

    @Test
    void aByteOrderMarkWinsOverTheNamedEncoding() throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), "\ufeffcafé");

        assertThat(Input.read(file, Charset.forName("GBK"), null, warning -> {}).text())
                .isEqualTo("café");
    }

    @Test
    void aSheetKeepsItsRowNumbersAndWhatItsFormatsMean() throws IOException {
        Path file = workbook(book -> {
            book.newWorksheet("Empty");
            Worksheet sheet = book.newWorksheet("Data");
            sheet.value(2, 1, "a \"b\"");
            List<String> formats =
                    List.of("0.00", "0.0%", "[$€-407]#,##0.00", "\"R$\" 0.00", "[h]:mm:ss", "0 \"days\"");
            for (int i = 0; i < formats.size(); i++) {
                sheet.value(2, 2 + i, i == 0 ? 1.234 : 0.1 + 0.4);
                sheet.style(2, 2 + i).format(formats.get(i)).set();
            }
            sheet.value(3, 1, LocalDateTime.parse("2025-03-31T14:05"));
            sheet.style(3, 1).format("dd/mm/yy hh:mm").set();
            sheet.formula(3, 2, "C3*2");
        });

        assertThat(read(file, null).replace("\"", "").lines())
                .containsExactly("", "", "a b,1.2340,50%,0.5 €,0.5 R$,PT12H,0.5", "2025-03-31T14:05,=C3*2,,,,,");
    }

    @Test
    void oneOfSeveralSheetsMustBeNamed() throws IOException {
        Path file = workbook(book ->
                List.of("May", "June").forEach(name -> book.newWorksheet(name).value(0, 0, name)));

        assertThatThrownBy(() -> read(file, null)).hasMessageContaining("[May, June]. Name one with --sheet");
        assertThatThrownBy(() -> read(file, "July")).hasMessageContaining("and not 'July'");
        assertThat(read(file, "june")).isEqualTo("\"June\"");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 300));
        assertThatThrownBy(() -> read(file, null))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("damaged");
    }

    @Test
    void mergedTextHoldsForEachRowAndACaptionIsSkipped() throws IOException {
        Path file = workbook(book -> {
            Worksheet sheet = tenants(book);
            sheet.value(1, 2, "web");
            sheet.range(1, 2, 2, 2).merge();
            sheet.value(3, 0, "Research teams");
            sheet.range(3, 0, 3, 5).merge();
            sheet.value(4, 0, "lab");
            sheet.range(4, 0, 5, 0).merge();
            sheet.value(4, 1, 8);
            sheet.range(4, 1, 5, 1).merge();
        });
        List<String> warnings = new ArrayList<>();

        assertThat(Input.read(file, warnings::add)
                        .text()
                        .replace("\"", "")
                        .lines()
                        .filter(it -> !it.matches(",*")))
                .containsExactly("id,max.cpu,parent", "shop,4,web", "blog,,web", "lab,8,");
        assertThat(warnings)
                .singleElement()
                .asString()
                .contains("line 4: The merged cells A4:F4 were taken for a caption");
    }

    @ParameterizedTest
    @CsvSource({"2,1,B2:B3", "1,2,B2:C2"})
    void aMergedNumberIsRefused(int lastRow, int lastColumn, String cells) throws IOException {
        Path file =
                workbook(book -> tenants(book).range(1, 1, lastRow, lastColumn).merge());

        assertThatThrownBy(() -> read(file, null))
                .hasMessageContaining("line 2: The cells %s are merged, so '4' could be for each or for all", cells);
    }

    private static Worksheet tenants(org.dhatim.fastexcel.Workbook book) {
        book.newWorksheet("Empty");
        Worksheet sheet = book.newWorksheet("Tenants");
        sheet.value(0, 0, "id");
        sheet.value(0, 1, "max.cpu");
        sheet.value(0, 2, "parent");
        sheet.value(1, 0, "shop");
        sheet.value(1, 1, 4);
        sheet.value(2, 0, "blog");
        return sheet;
    }

    private static String read(Path file, String sheet) {
        return Input.read(file, UTF_8, sheet, warning -> {}).text();
    }

    private Path workbook(Consumer<org.dhatim.fastexcel.Workbook> content) throws IOException {
        Path file = folder.resolve("t.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                var book = new org.dhatim.fastexcel.Workbook(out, "test", "1.0")) {
            content.accept(book);
        }
        return file;
    }
}
