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
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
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

    static String asCsv(String name, byte[] bytes, @Nullable String sheet) {
        try {
            requireUnpackedWithinLimit(name, bytes);
            try (ReadableWorkbook book =
                            new ReadableWorkbook(new ByteArrayInputStream(bytes), new ReadingOptions(true, false));
                    Stream<Row> rows = choose(name, book, sheet).openStream()) {
                return lines(name, rows, book.isDate1904());
            }
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new InputException(
                    name,
                    0,
                    "This is an archive, or a workbook that is old (.xls), locked or damaged. Save it as .xlsx or CSV.");
        }
    }

    // The sizes that an archive states can be false, so its entries are counted.
    private static void requireUnpackedWithinLimit(String name, byte[] bytes) throws IOException {
        byte[] scratch = new byte[1 << 16];
        long size = 0;
        try (ZipFile zip = ZipFile.builder().setByteArray(bytes).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                try (InputStream part = zip.getInputStream(entry)) {
                    for (int count = part.read(scratch); count >= 0; count = part.read(scratch)) {
                        size += count;
                        RawBytes.requireWithinLimit(name, size);
                    }
                }
            }
        }
    }

    private static Sheet choose(String name, ReadableWorkbook book, @Nullable String wanted) throws IOException {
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
        throw new InputException(
                name,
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

    private static String lines(String name, Stream<Row> rows, boolean from1904) {
        SortedMap<Integer, String[]> cells = new TreeMap<>();
        int width = 0;
        int margin = Integer.MAX_VALUE;
        long size = 0;
        for (Iterator<Row> each = rows.iterator(); each.hasNext(); ) {
            Row row = each.next();
            String[] texts = row.stream()
                    .map(cell -> cell == null ? "" : text(cell, from1904))
                    .toArray(String[]::new);
            for (int i = 0; i < texts.length; i++) {
                margin = texts[i].isEmpty() ? margin : Math.min(margin, i);
                width = texts[i].isEmpty() ? width : Math.max(width, i + 1);
                size += texts[i].length() + Integer.BYTES;
            }
            cells.put(row.getRowNum(), texts);
            RawBytes.requireWithinLimit(name, size + row.getRowNum() + 3L * width * cells.size());
        }
        StringBuilder csv = new StringBuilder();
        int line = 1;
        for (Map.Entry<Integer, String[]> row : cells.entrySet()) {
            csv.append("\n".repeat(row.getKey() - line));
            line = row.getKey();
            for (int i = margin; i < width; i++) {
                String text = i < row.getValue().length ? row.getValue()[i] : "";
                csv.append(i == margin ? "\"" : ",\"")
                        .append(text.replace("\"", "\"\"").replace('\n', ' ').replace('\r', ' '))
                        .append('"');
            }
        }
        return csv.toString();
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
