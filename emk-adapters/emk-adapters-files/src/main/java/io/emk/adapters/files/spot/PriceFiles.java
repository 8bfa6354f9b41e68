package io.emk.adapters.files.spot;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.InputException;
import io.emk.adapters.files.internal.CsvColumn;
import io.emk.adapters.files.internal.CsvTable;
import io.emk.adapters.files.internal.Document;
import io.emk.adapters.files.internal.Documents;
import io.emk.adapters.spec.internal.text.Value;
import io.emk.model.types.offering.Market;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceFeed;
import io.emk.model.types.offering.PriceFeedException;
import io.emk.model.types.offering.PriceHistory;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads prices from the AWS CLI's JSON or text, or from a table.
 *
 * <p>A table needs a column {@code SpotPrice} or {@code Price}. It may have {@code Timestamp}, {@code InstanceType},
 * {@code AvailabilityZone}, {@code ProductDescription}, {@code Market} and {@code OnDemandPrice}.
 */
public final class PriceFiles {
    /** The operating system that is read from a file that holds several, unless another is named. */
    public static final String LINUX = "Linux/UNIX";

    private static final String VPC = " (amazon vpc)";
    private static final String TEXT_ROW = "SPOTPRICEHISTORY";
    private static final Pattern DOLLARS_AN_HOUR =
            Pattern.compile("(?i)(in )?(US ?)?(USD|\\$|dollars?)?[ ,]*((/|per|an|1)? ?(h|hrs?|hours?)|hourly)?");
    /** The instance type of the prices in a table that names none. */
    public static final String UNNAMED_TYPE = "instance";

    private final Input input;
    private final Map<String, List<Price>> byProduct = new TreeMap<>();

    private PriceFiles(Input input) {
        this.input = input;
    }

    /**
     * Returns a file's prices. They count as read at the time of the newest, or at {@link Price#ALWAYS} if undated.
     *
     * @param product the operating system, as AWS names it; null for the file's only one, or else {@link #LINUX}
     * @throws InputException if the file has no such price, or one that is zero or ambiguous
     */
    public static PriceHistory read(Input input, @Nullable String product) {
        PriceFiles file = new PriceFiles(input);
        if (input.text().lines().limit(5).anyMatch(line -> line.contains(TEXT_ROW))) {
            file.readText();
        } else if (Documents.areIn(input)) {
            Documents.read(input).forEach(file::readPage);
        } else {
            file.readTable();
        }
        return file.history(product);
    }

    /**
     * Returns a feed that reads a file afresh each time. Undated prices are always current. Dated ones are as old as
     * the file, and go stale a day after the newest at the latest, since AWS lists each price again daily.
     */
    public static PriceFeed feed(Path file, @Nullable String product, Clock clock) {
        return instanceTypes -> {
            try {
                PriceHistory prices = read(Input.read(file, warning -> {}), product);
                if (prices.readAt().equals(Price.ALWAYS)) {
                    return prices.withReadAt(clock.instant());
                }
                Instant written = Files.getLastModifiedTime(file).toInstant();
                return prices.withReadAt(
                        Collections.min(List.of(written, prices.readAt().plus(Duration.ofDays(1)))));
            } catch (InputException | IOException e) {
                throw new PriceFeedException(String.valueOf(e.getMessage()));
            }
        };
    }

    private void readPage(Document page) {
        Document rows = page.json().isArray() ? page : page.get("SpotPriceHistory");
        if (rows.isMissing()) {
            throw page.error("There is no SpotPriceHistory. Give the output of aws ec2 describe-spot-price-history.");
        }
        if (page.json().isObject() && !page.get("NextToken").isMissing()) {
            page.get("NextToken").warn("This page has a NextToken, so older prices may be missing.");
        }
        for (Document row : rows.items()) {
            Offering offering = Offering.spot(
                    row.get("InstanceType").text(), row.get("AvailabilityZone").text());
            add(
                    row.get("ProductDescription"),
                    offering,
                    row.get("SpotPrice"),
                    row.get("Timestamp").instant());
        }
    }

    // Tab-separated fields in the alphabetical order of their names. Newer versions add the zone's id after the zone.
    private void readText() {
        long number = 0;
        for (String line : input.text().lines().toList()) {
            number++;
            // A spreadsheet may have saved it with quotes or another separator.
            String separator =
                    Stream.of("\t", ";", ",").filter(line::contains).findFirst().orElse("\t");
            String[] cells = line.replace("\"", "").strip().split(" *" + separator + " *", -1);
            if (line.isBlank() || cells[0].equals("None") || cells[0].equals("NEXTTOKEN")) {
                continue;
            }
            int n = cells.length;
            if (!cells[0].equals(TEXT_ROW) || n < 6 || n > 7) {
                throw input.error(
                        number,
                        "This is no row of the AWS CLI's text output. Expected, between tabs: %s, zone, type, product, price, time."
                                .formatted(TEXT_ROW));
            }
            try {
                add(
                        Value.ofOption("ProductDescription", cells[n - 3]),
                        Offering.spot(
                                Value.ofOption("InstanceType", cells[n - 4]).text(), cells[1]),
                        Value.ofOption("SpotPrice", cells[n - 2]),
                        Value.ofOption("Timestamp", cells[n - 1]).instant());
            } catch (IllegalArgumentException e) {
                throw input.error(number, String.valueOf(e.getMessage()));
            }
        }
    }

    private void readTable() {
        CsvTable table = CsvTable.of(input, "SpotPrice", "Price", "Timestamp", "InstanceType", "AvailabilityZone");
        CsvColumn price = table.column("SpotPrice", "Price", "HourlyPrice");
        CsvColumn time = table.optionalColumn("Timestamp", "Time", "Date", "DateTime");
        CsvColumn type = table.optionalColumn("InstanceType", "Type", "Instance");
        CsvColumn zone = table.optionalColumn("AvailabilityZone", "Zone", "AZ");
        CsvColumn product = table.optionalColumn("ProductDescription", "Product", "OS");
        CsvColumn market = table.optionalColumn("Market", "CapacityType");
        CsvColumn currency = table.optionalColumn("Currency", "CurrencyCode");
        CsvColumn unit = table.optionalColumn("Unit", "UnitOfMeasure");
        CsvColumn onDemand = table.optionalColumn("OnDemandPrice", "OnDemand");
        warnOfUnusedColumns(
                table, List.of(time, type, zone, product, market), List.of(price, onDemand, currency, unit));
        table.forEachRow(row -> {
            Stream.of(row.get(currency), row.get(unit))
                    .forEach(it -> it.ifPresent(cell -> requireDollarsAnHour(cell, cell.text())));
            Instant since = time.isPresent() ? row.get(time).instant() : Price.ALWAYS;
            String name = type.isPresent() ? row.get(type).text() : UNNAMED_TYPE;
            Market rented = market.isPresent()
                    ? row.check(() -> Market.parse(row.get(market).text()))
                    : Market.SPOT;
            Offering offering = rented == Market.SPOT && zone.isPresent()
                    ? Offering.spot(name, row.get(zone).text())
                    : new Offering(name, Offering.ANY_ZONE, rented);
            add(row.get(product), offering, row.get(price), since);
            if (!row.get(onDemand).isMissing()) {
                add(row.get(product), Offering.onDemand(name), row.get(onDemand), since);
            }
        });
    }

    // An unknown column may be a missing one under another name, and several series would then be mixed.
    private void warnOfUnusedColumns(CsvTable table, List<CsvColumn> keys, List<CsvColumn> prices) {
        List<String> missing = keys.stream()
                .filter(key -> !key.isPresent())
                .map(CsvColumn::name)
                .toList();
        for (CsvColumn column : table.columns()) {
            boolean repeatsZone = column.isNamed("AvailabilityZoneId") && !missing.contains("AvailabilityZone");
            if (!missing.isEmpty() && !keys.contains(column) && !prices.contains(column) && !repeatsZone) {
                input.warn(
                        0,
                        "The column '%s' is not used. If it is the %s, rename it."
                                .formatted(column.heading(), String.join(" or ", missing)));
            }
        }
    }

    private static void requireDollarsAnHour(Value cell, String unit) {
        if (!DOLLARS_AN_HOUR.matcher(unit).matches()) {
            throw cell.refuse("that is in '%s', and budgets and feeds are in US dollars an hour. Convert the prices"
                    .formatted(unit));
        }
    }

    private void add(Value product, Offering offering, Value hourly, Instant since) {
        if ((offering.instanceType() + offering.zone()).chars().anyMatch(Character::isISOControl)) {
            throw hourly.error("The instance type or zone holds a control character. Remove it.");
        }
        // A double gives back any decimal of up to 15 digits exactly.
        BigDecimal dollars = BigDecimal.valueOf(hourly.number());
        requireDollarsAnHour(hourly, hourly.currency());
        requireDollarsAnHour(hourly, hourly.unit());
        Price price = hourly.check(() -> new Price(offering, dollars, since, input.name()));
        byProduct
                .computeIfAbsent(key(product.optional(Value::text).orElse(LINUX)), unused -> new ArrayList<>())
                .add(price);
    }

    private PriceHistory history(@Nullable String product) {
        List<String> products = byProduct.keySet().stream()
                .map(name -> name.replace(VPC, ""))
                .distinct()
                .toList();
        if (products.isEmpty()) {
            throw input.error(0, "There is no price in it. Give at least one row.");
        }
        String wanted = product == null && products.size() == 1
                ? products.get(0)
                : key(Objects.requireNonNullElse(product, LINUX)).replace(VPC, "");
        if (!products.contains(wanted)) {
            throw input.error(0, "It has no price for '%s'. Choose a product among %s.".formatted(wanted, products));
        }
        List<Price> plain = byProduct.getOrDefault(wanted, List.of());
        List<Price> vpc = byProduct.getOrDefault(wanted + VPC, List.of());
        Instant newest = Stream.concat(plain.stream(), vpc.stream())
                .map(Price::since)
                .max(Comparator.naturalOrder())
                .orElse(Price.ALWAYS);
        // Where both forms are listed they were two markets, and only the one in a VPC is left today.
        return input.check(() -> PriceHistory.of(plain, newest).with(vpc));
    }

    private static String key(String product) {
        String name = product.toLowerCase(Locale.ROOT);
        return name.equals("linux") ? LINUX.toLowerCase(Locale.ROOT) : name;
    }
}
