package io.emk.adapters.files.spot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.emk.adapters.files.Input;
import io.emk.adapters.files.InputException;
import io.emk.adapters.files.internal.spot.RecordedMarket;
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
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PriceFilesTest {
    private static final Offering ZONE = Offering.spot("m5.large", "us-east-1a");

    private static PriceHistory read(String text, String product) {
        return PriceFiles.read(Input.of("prices", text), product);
    }

    static Stream<String> spellings() {
        return Stream.of(
                """
                {"SpotPriceHistory": [{"AvailabilityZone": "us-east-1a", "InstanceType": "m5.large",
                  "ProductDescription": "Linux/UNIX", "SpotPrice": "0.043700", "Timestamp": "2021-02-09T01:40:10+00:00"}]}
                """,
                "SPOTPRICEHISTORY\tus-east-1a\tm5.large\tLinux/UNIX\t0.043700\t2021-02-09T01:40:10+00:00\r\n",
                "None\nSPOTPRICEHISTORY\tus-east-1a\tuse1-az4\tm5.large\tLinux/UNIX (Amazon VPC)\t0.043700\t2021-02-09T01:40:10.000Z\n",
                "\"SPOTPRICEHISTORY\",\"us-east-1a\",\"m5.large\",\"Linux/UNIX\",\"0.0437\",\"2021-02-09T01:40:10Z\"\n",
                "Timestamp,AvailabilityZone,InstanceType,SpotPrice\n2021-02-09T01:40:10Z,us-east-1a,m5.large,0.0437\n",
                "Prices\n\nzone; instance type; PRICE (USD); time\nus-east-1a; m5.large; 0,0437; 2021-02-09 01:40:10\n");
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void everyFormatGivesTheSamePrice(String text) {
        assertThat(read(text, null).prices(ZONE))
                .containsExactly(
                        new Price(ZONE, new BigDecimal("0.0437"), Instant.parse("2021-02-09T01:40:10Z"), "prices"));
    }

    @Test
    void operatingSystemsAreNeverMixed() {
        String text = """
                Zone,InstanceType,Product,SpotPrice
                us-east-1a,m5.large,Windows,0.13
                us-east-1a,m5.large,Linux/UNIX,0.05
                us-east-1a,m5.large,Linux/UNIX (Amazon VPC),0.04
                """;

        assertThat(read(text, null).prices(ZONE)).extracting(Price::hourly).containsExactly(new BigDecimal("0.04"));
        assertThat(read(text, "windows").prices(ZONE))
                .extracting(Price::hourly)
                .containsExactly(new BigDecimal("0.13"));
        assertThatThrownBy(() -> read(text, "SUSE Linux")).hasMessageContaining("[linux/unix, windows]");
    }

    @Test
    void onDemandPricesComeInRowsOrAColumn() {
        for (String text : List.of(
                "InstanceType,Zone,Market,Price\nm5.large,us-east-1a,spot,0.04\nm5.large,,On Demand,0.096\n",
                "InstanceType,Zone,SpotPrice,OnDemandPrice\nm5.large,us-east-1a,0.04,0.096\n")) {
            assertThat(read(text, null).offerings()).containsExactly(ZONE, Offering.onDemand("m5.large"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Zone,SpotPrice~a,0.1~b,0                        | line 3
        Zone,SpotPrice~a,0.1~a,0.2                      | ambiguous
        Zone,SpotPrice~a,                               | SpotPrice is missing
        Zone,SpotPrice                                  | no price
        Zone,Cost~a,1                                   | no column 'SpotPrice'
        {"Reservations": []}                            | no SpotPriceHistory
        ~SPOTPRICEHISTORY>a>m5>Linux/UNIX>n/a>2021-02-09 | line 2: SpotPrice is 'n/a'
        SPOTPRICEHISTORY>a>m5                           | line 1: This is no row
        """)
    void badFilesAreRefusedWithTheCause(String text, String cause) {
        assertThatThrownBy(() -> read(text.replace('~', '\n').replace('>', '\t'), null))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aColumnThatMayBeTheZoneDrawsAWarning(@TempDir Path folder) throws IOException {
        List<String> warnings = new ArrayList<>();
        Path file = Files.writeString(folder.resolve("prices.csv"), "Time,Place,SpotPrice\n2021-02-09,a,0.04\n");

        PriceFiles.read(Input.read(file, warnings::add), null);

        assertThat(warnings).singleElement().asString().contains("'Place' is not used");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Time,Zone,Type,Platform,Price~2021-02-09,a,m,Windows,0.04  | column 'Platform' is not used. If it is the ProductDescription or Market
        Time,Zone,Type,OS,Lifecycle,Price~2021-02-09,a,m,Linux,spot,0.04 | column 'Lifecycle' is not used. If it is the Market
        Zone,AvailabilityZoneId,Price~a,az1,0.04                   |
        Zone,Price ($/hr),OnDemand (US dollars an hour)~a,0.04,0.1 |
        Zone,Price (USD)~a,$0.04                                   |
        """)
    void whatMayBeMisreadDrawsOneWarning(String text, String warning, @TempDir Path folder) throws IOException {
        List<String> warnings = new ArrayList<>();
        Path file = Files.writeString(folder.resolve("prices.csv"), text.replace('~', '\n'));

        PriceFiles.read(Input.read(file, warnings::add), null);

        if (warning == null) {
            assertThat(warnings).isEmpty();
        } else {
            assertThat(warnings).singleElement().asString().contains(warning);
        }
    }

    @Test
    void copyingAnOldHistoryDoesNotMakeItFresh(@TempDir Path folder) throws IOException {
        Clock clock = Clock.fixed(Instant.parse("2030-01-01T00:00:00Z"), ZoneOffset.UTC);
        Path file = Files.writeString(folder.resolve("prices.csv"), "Time,SpotPrice\n2021-02-09,0.04\n");
        PriceFeed feed = PriceFiles.feed(file, null, clock);
        assertThat(feed.read(Set.of()).readAt()).isEqualTo("2021-02-10T00:00:00Z");

        Files.writeString(file, "Zone,SpotPrice\na,0.04\n");
        assertThat(feed.read(Set.of()).readAt()).isEqualTo(clock.instant());

        Files.delete(file);
        assertThatThrownBy(() -> feed.read(Set.of())).isInstanceOf(PriceFeedException.class);
    }

    @Test
    void aTraceIsNamedAfterItsZoneAndMayHoldPrices() {
        String trace = "{\"metadata\": {\"gap_seconds\": 30}, \"data\": [1, 0, 1], \"prices\": [1.2, 1.2, 1.3]}";

        RecordedMarket market = new RecordedMarket(null);
        market.add(Input.of("traces/us-east-1b_intel_64.json", trace));

        assertThat(market.availability().get("us-east-1b").length()).isEqualTo(Duration.ofSeconds(90));
        assertThat(market.prices().prices(Offering.spot("instance", "us-east-1b")))
                .extracting(price -> price.since().getEpochSecond())
                .containsExactly(0L, 60L);
        assertThatThrownBy(() -> market.add(Input.of("us-east-1b.json", trace)))
                .hasMessageContaining("has a trace already");
        assertThatThrownBy(() -> market.add(Input.of("c.json", trace.replace(", 1.3", ""))))
                .hasMessageContaining("2 prices for 3 ticks");
    }
}
