package io.emk.adapters.files;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** Writes a sheet of an .xlsx workbook as CSV, a line for each row, so that it is read as any other table is. */
final class Workbook {
    private static final Pattern CURRENCY =
            Pattern.compile("\\[\\$([^-\\]]+)[-\\]]|\"([A-Z]{3})\\s*\"|((?<!\\[)[A-Z]{0,2}\\p{Sc}|円|元|zł|Kč)");
    private static final Pattern LITERAL = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|General");
    private static final Pattern GROUPED_ALIKE = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");
    // A spreadsheet keeps 15 digits, and writes the noise of binary fractions after them.
    private static final MathContext SHOWN = new MathContext(15);

    private Workbook() {}

    static boolean isIn(byte[] bytes) {
        return bytes.length >= 8 && (ReadableWorkbook.isOOXMLZipHeader(bytes) || ReadableWorkbook.isOLE2Header(bytes));
    }

    /** The input has no text yet, and takes the errors and warnings. */
    static String asCsv(Input input, byte[] bytes, @Nullable String wanted) {
        try (ZipFile zip = ZipFile.builder().setByteArray(bytes).get()) {
            // The sizes that an archive states can be false, so its entries are counted.
            int size = 0;
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                try (InputStream part = zip.getInputStream(entry)) {
                    size = RawBytes.count(input.name(), part, size);
                }
            }
            try (ReadableWorkbook book =
                    new ReadableWorkbook(new ByteArrayInputStream(bytes), new ReadingOptions(true, false))) {
                Sheet sheet = choose(input, book, wanted);
                SheetGrid grid = new SheetGrid(input);
                try (Stream<Row> rows = sheet.openStream()) {
                    rows.forEach(row -> grid.add(
                            row.getRowNum(),
                            row.stream()
                                    .map(cell -> cell == null ? "" : text(cell, book.isDate1904()))
                                    .toList()));
                }
                mergedCells(zip, sheet).forEach(grid::unmerge);
                return grid.toCsv();
            }
        } catch (InputException e) {
            throw e;
        } catch (IOException | XMLStreamException | RuntimeException e) {
            throw input.error(
                    0,
                    "This is an archive, or a workbook that is old (.xls), locked or damaged. Save it as .xlsx or CSV.");
        }
    }

    private static Sheet choose(Input input, ReadableWorkbook book, @Nullable String wanted) throws IOException {
        List<Sheet> found = new ArrayList<>();
        for (Sheet sheet : book.getSheets().toList()) {
            if (wanted == null
                    ? sheet.getVisibility() == SheetVisibility.VISIBLE && !isEmpty(sheet)
                    : sheet.getName().equalsIgnoreCase(wanted)) {
                found.add(sheet);
            }
        }
        if (found.size() == 1 || (found.isEmpty() && wanted == null)) {
            return found.isEmpty() ? book.getFirstSheet() : found.get(0);
        }
        throw input.error(
                0,
                "This workbook has the sheets %s%s. Name one with --sheet."
                        .formatted(
                                book.getSheets().map(Sheet::getName).toList(),
                                wanted == null ? "" : ", and not '" + wanted + "'"));
    }

    private static boolean isEmpty(Sheet sheet) throws IOException {
        try (Stream<Row> rows = sheet.openStream()) {
            return rows.noneMatch(row -> row.getFirstNonEmptyCell().isPresent());
        }
    }

    /** fastexcel does not tell which cells are merged, so that is looked up in the sheet's own XML. */
    private static List<CellRangeAddress> mergedCells(ZipFile zip, Sheet sheet) throws IOException, XMLStreamException {
        Map<String, String> files = attributes(zip, "workbook\\w*\\.xml\\.rels", "Relationship", "Id", "Target");
        String file = Objects.requireNonNull(files.get(sheet.getId())).replaceFirst("^[./]*", "");
        return attributes(zip, Pattern.quote(file), "mergeCell", "ref", "ref").keySet().stream()
                .map(CellRangeAddress::valueOf)
                .toList();
    }

    /** Maps one attribute of each such element to another, in the archive's file whose name ends in the pattern. */
    private static Map<String, String> attributes(ZipFile zip, String file, String element, String key, String value)
            throws IOException, XMLStreamException {
        ZipArchiveEntry entry = Collections.list(zip.getEntries()).stream()
                .filter(it -> it.getName().matches("(?i)(.*/)?" + file))
                .findFirst()
                .orElseThrow();
        XMLInputFactory parsers = XMLInputFactory.newDefaultFactory();
        parsers.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        Map<String, String> found = new LinkedHashMap<>();
        try (InputStream part = zip.getInputStream(entry)) {
            for (XMLStreamReader xml = parsers.createXMLStreamReader(part); xml.hasNext(); ) {
                if (xml.next() == XMLStreamReader.START_ELEMENT
                        && xml.getLocalName().equals(element)) {
                    found.put(xml.getAttributeValue(null, key), xml.getAttributeValue(null, value));
                }
            }
        }
        return found;
    }

    private static String text(Cell cell, boolean from1904) {
        if (cell.getValue() instanceof BigDecimal number) {
            return number(
                    number.round(SHOWN),
                    Objects.requireNonNullElse(cell.getDataFormatString(), ""),
                    Objects.requireNonNullElse(cell.getDataFormatId(), 0),
                    from1904);
        }
        // A formula that was never calculated must not pass for an empty cell.
        return cell.getValue() == null && cell.getFormula() != null ? "=" + cell.getFormula() : cell.getText();
    }

    /** Only its format tells that a number is a date, a time, a percentage or money. */
    private static String number(BigDecimal number, String format, int formatId, boolean from1904) {
        String code = LITERAL.matcher(format).replaceAll("").toLowerCase(Locale.ROOT);
        // These ids are the dates of East Asian locales, for which a workbook states no format.
        boolean isDate = code.matches(".*([dy]|mmm).*")
                || (formatId >= 27 && formatId <= 36)
                || (formatId >= 50 && formatId <= 58);
        if (isDate || code.matches(".*[hs].*")) {
            Duration time = Duration.ofMillis(
                    Math.round(number.doubleValue() * Duration.ofDays(1).toMillis()));
            return isDate
                    ? LocalDate.parse(from1904 ? "1904-01-01" : "1899-12-30")
                            .atStartOfDay()
                            .plus(time)
                            .toString()
                    : time.toString();
        }
        boolean isPercent = code.contains("%");
        BigDecimal shown = (isPercent ? number.movePointRight(2) : number).stripTrailingZeros();
        String digits = Math.abs(shown.scale()) > 20 ? shown.toString() : shown.toPlainString();
        String unit = CURRENCY.matcher(format)
                .results()
                .findFirst()
                .flatMap(found -> Stream.of(found.group(1), found.group(2), found.group(3))
                        .filter(Objects::nonNull)
                        .findFirst())
                .map(" "::concat)
                .orElse(isPercent ? "%" : "");
        // A fourth decimal keeps 1.234 from being taken for thousands.
        return digits + (GROUPED_ALIKE.matcher(digits).matches() ? "0" : "") + unit;
    }
}
