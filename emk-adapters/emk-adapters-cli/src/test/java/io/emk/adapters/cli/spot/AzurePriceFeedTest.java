package io.emk.adapters.cli.spot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.cli.EmkRun;
import io.emk.adapters.prices.AzurePriceFeed;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceFeed;
import io.emk.model.types.offering.PriceFeedException;
import io.emk.model.types.offering.PriceHistory;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AzurePriceFeedTest {
    private static final String SIZE = "Standard_D2a_v4";
    private static final String NOW = "2026-08-22T00:00:00Z";
    private static final Offering SPOT = Offering.spot(SIZE, "");

    @RegisterExtension
    final StubServer azure = new StubServer();

    @RegisterExtension
    final StubServer elsewhere = new StubServer().ok(page(null));

    private static String row(String sku, String price) {
        return """
                {"currencyCode": "USD", "retailPrice": %s, "armRegionName": "westeurope", "armSkuName": "%s",
                 "effectiveStartDate": "2025-09-01T00:00:00Z", "meterId": "m1", "meterName": "%3$s", "skuName": "%3$s",
                 "productName": "Virtual Machines Dav4 Series", "serviceName": "Virtual Machines",
                 "unitOfMeasure": "1 Hour", "type": "Consumption"}""".formatted(price, SIZE, sku);
    }

    private static String page(String next, String... rows) {
        return "{\"Items\": [%s], \"NextPageLink\": %s}"
                .formatted(String.join(",", rows), next == null ? null : '"' + next + '"');
    }

    private PriceHistory read() {
        return new AzurePriceFeed(azure.settings("westeurope", NOW).build()).read(Set.of(SIZE));
    }

    @Test
    void pagesAreFollowedOnceAndLookAlikesLeftOut() {
        String next = azure.address() + "/api/retail/prices?$filter=a eq 'b'&$skip=1000";
        String other = row("D2a v4 Spot", "9");
        azure.ok(page(
                        next,
                        row("D2a v4", "0.115"),
                        row("D2a v4 Low Priority", "9"),
                        other.replace("Series", "Series Windows")))
                .ok(page(
                        next,
                        row("D2a v4 Spot", "0.019958"),
                        other.replace("\"Consumption", "\"DevTestConsumption"),
                        other.replace("Virtual Machines Dav4", "Cloud Services Dav4"),
                        other.replace("\"meterId", "\"effectiveEndDate\": \"2026-01-01T00:00:00Z\", \"meterId"),
                        other.replace("2025-09", "2026-09")));

        PriceHistory prices = read();

        assertThat(prices.prices(SPOT))
                .containsExactly(new Price(
                        SPOT,
                        new BigDecimal("0.019958"),
                        Instant.parse("2025-09-01T00:00:00Z"),
                        "Azure meter m1 (D2a v4 Spot)"));
        assertThat(prices.prices(Offering.onDemand(SIZE)))
                .extracting(Price::hourly)
                .containsExactly(new BigDecimal("0.115"));
        assertThat(azure.requests).hasSize(2);
        assertThat(azure.requests.get(0).text())
                .contains("armRegionName eq 'westeurope' and armSkuName eq '" + SIZE + "'");
    }

    @Test
    void neitherALinkNorARedirectLeadsToAnotherHost() {
        azure.ok(page(elsewhere.address() + "/more")).reply(302, "", "Location", elsewhere.address() + "/moved");

        assertThatThrownBy(this::read).isInstanceOf(PriceFeedException.class).hasMessageContaining("another host");
        assertThatThrownBy(this::read).isInstanceOf(PriceFeedException.class).hasMessageContaining("answered 302");
        assertThat(elsewhere.requests).isEmpty();
    }

    @Test
    void throttlingIsHonouredAndFaultsAreRetried() {
        azure.reply(429, "", "x-ms-ratelimit-retailprices-retry-after", "1")
                .ok("<html>")
                .ok(page(null, row("D2a v4 Spot", "0.02")));

        assertThat(read().offerings()).containsExactly(SPOT);
        assertThat(azure.requests.get(1).nanoTime() - azure.requests.get(0).nanoTime())
                .isGreaterThanOrEqualTo(1_000_000_000L);
    }

    @Test
    void retriesEndAndALongBanIsNotWaitedFor() {
        azure.reply(429, "", "Retry-After", "Sat, 22 Aug 2026 01:00:00 GMT").reply(503, "");

        assertThatThrownBy(this::read).hasMessage("Azure Retail Prices answered 429 at attempt 1.");
        assertThatThrownBy(this::read).hasMessage("Azure Retail Prices answered 503 at attempt 3.");
    }

    @Test
    void aBodyThatStallsTimesOut() {
        PriceFeed feed = new AzurePriceFeed(azure.stall()
                .settings("westeurope", NOW)
                .timeout(Duration.ofMillis(50))
                .build());

        assertThatThrownBy(() -> feed.read(Set.of(SIZE)))
                .hasMessageContaining("did not answer within 50 ms at attempt 3");
    }

    @Test
    void zeroAmbiguousAndForeignPricesAreRefused() {
        azure.ok(page(null, row("D2a v4", "0.0")))
                .ok(page(null, row("D2a v4", "0.1"), row("D2a v4", "0.2")))
                .ok(page(null, row("D2a v4", "0.1").replace("USD", "EUR")));

        for (String cause : List.of("is 0 in Azure meter m1", "ambiguous", "EUR for 1 Hour")) {
            assertThatThrownBy(this::read)
                    .isInstanceOf(PriceFeedException.class)
                    .hasMessageContaining(cause);
        }
    }

    @Test
    void theCommandListsACloudsOfferings() {
        azure.ok(page(null, row("D2a v4", "0.10"), row("D2a v4 Spot", "0.02")));

        JsonNode best = EmkRun.of(
                        "prices",
                        "azure",
                        "--region",
                        "westeurope",
                        "--price-endpoint",
                        azure.address(),
                        "--instance-type",
                        SIZE,
                        "-o",
                        "json")
                .json()
                .at("/offerings/0");

        assertThat(best.get("ratio").asDouble()).isEqualTo(0.2);
        assertThat(best.get("cheap").asBoolean()).isTrue();
    }

    @Test
    @Tag("shared")
    void theRecordingGivesLinuxRowsOnly() throws IOException {
        azure.ok("{\"Items\": " + Files.readString(StubServer.shared("data/api/azure-retail-items.json")) + "}");

        assertThat(new AzurePriceFeed(azure.settings("indonesiacentral", NOW).build())
                        .read(Set.of(SIZE))
                        .prices(SPOT))
                .extracting(Price::hourly)
                .containsExactly(new BigDecimal("0.019958"));
        // It has this size's spot rows for Windows alone.
        assertThat(new AzurePriceFeed(azure.settings("southindia", NOW).build())
                        .read(Set.of("Standard_D14"))
                        .offerings())
                .isEmpty();
    }
}
