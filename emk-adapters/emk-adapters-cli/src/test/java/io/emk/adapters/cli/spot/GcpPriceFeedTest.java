package io.emk.adapters.cli.spot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.emk.adapters.prices.GcpPriceFeed;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceFeed;
import io.emk.model.types.offering.PriceFeedException;
import io.emk.model.types.offering.PriceHistory;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GcpPriceFeedTest {
    private static final String KEY = "made-up-key";

    @RegisterExtension
    final StubServer google = new StubServer();

    private final PriceFeed feed = new GcpPriceFeed(
            google.settings("us-central1", "2025-01-01T00:00:00Z").build(), KEY);

    private static String sku(String description, int nanos) {
        return """
                {"skuId": "S%d", "description": "%s running in Americas", "category": {"usageType": "%s"},
                 "serviceRegions": ["us-central1"], "pricingInfo": [{"effectiveTime": "2024-12-31T12:00:00Z",
                 "pricingExpression": {"usageUnit": "%s", "tieredRates": [
                   {"unitPrice": {"currencyCode": "USD", "units": "0", "nanos": %1$d}}]}}]}""".formatted(
                        nanos,
                        description,
                        description.contains("Preemptible") ? "Preemptible" : "OnDemand",
                        description.endsWith("Ram") ? "GiBy.h" : "h");
    }

    private static String page(String token, String... skus) {
        return "{\"skus\": [%s], \"nextPageToken\": \"%s\"}".formatted(String.join(",", skus), token);
    }

    @Test
    void aMachineCostsItsCoresAndMemory() {
        google.ok(page(
                        "a+b",
                        sku("N2 Instance Core", 30_000_000),
                        sku("N2D AMD Instance Core", 1),
                        sku("N2 Custom Instance Core", 2),
                        sku("N2 Sole Tenancy Instance Core", 3),
                        sku("N2 Instance Core", 4).replace("us-central1", "us-west4")))
                .ok(page(
                        "a+b",
                        sku("N2 Instance Ram", 4_000_000),
                        sku("Spot Preemptible N2 Instance Core", 7_000_000),
                        sku("Spot Preemptible N2 Instance Ram", 1_000_000)));

        PriceHistory prices = feed.read(Set.of("n2-standard-4", "n2d-standard-4", "z9-huge-1"));

        assertThat(prices.offerings().stream()
                        .map(offering ->
                                offering + " " + prices.prices(offering).get(0).hourly()))
                .containsExactly("n2-standard-4 spot 0.044", "n2-standard-4 on-demand 0.184");
        assertThat(feed.read(Set.of("n2-highcpu-2")).offerings()).hasSize(2);
        assertThat(google.requests).hasSize(2);
        assertThat(google.requests.get(1).text())
                .contains("pageToken=a+b\n", "X-goog-api-key=[" + KEY + "]")
                .containsOnlyOnce(KEY);
    }

    @ParameterizedTest
    @CsvSource({
        "n2-highmem-96, 96.768",
        "n2-highmem-128, 128.864",
        "c3d-highcpu-16, 16.032",
        "c3d-highcpu-30, 30.059",
        "c3d-highcpu-360, 360.708"
    })
    void aMachineOffItsFamilysRatioCostsItsRealMemory(String type, BigDecimal coresAndThousandthsOfGibibytes) {
        String family = type.substring(0, type.indexOf('-'));
        google.ok(page("", sku(family + " Instance Core", 1_000_000), sku(family + " Instance Ram", 1_000)));

        assertThat(feed.read(Set.of(type))
                        .prices(Offering.onDemand(type))
                        .get(0)
                        .hourly()
                        .movePointRight(3))
                .isEqualByComparingTo(coresAndThousandthsOfGibibytes);
    }

    @Test
    void zeroAndAmbiguousPartsAreRefused() {
        google.ok(page("", sku("N2 Instance Core", 0), sku("E2 Instance Core", 1), sku("E2 Instance Core", 2)));

        assertThatThrownBy(() -> feed.read(Set.of("n2-standard-4")))
                .isInstanceOf(PriceFeedException.class)
                .hasMessageContaining("price of 0");
        assertThatThrownBy(() -> feed.read(Set.of("e2-standard-4")))
                .hasMessageContaining("ambiguous")
                .hasMessageContaining("S1 and S2");
    }

    @Test
    void aRefusalThatQuotesTheKeyIsRedactedAndNotRetried() {
        google.reply(403, "{\"error\": {\"message\": \"Consumer api_key:" + KEY + " is suspended.\"}}");

        assertThatThrownBy(() -> feed.read(Set.of("n2-standard-4")))
                .hasMessage("The GCP Billing Catalog answered 403: Consumer api_key:[key] is suspended.")
                .hasNoCause();
        assertThat(google.requests).hasSize(1);
    }

    @Test
    @Tag("shared")
    void theRecordings() throws IOException {
        google.reply(400, Files.readString(StubServer.shared("data/api/gcp-error.json")))
                .ok(Files.readString(StubServer.shared("data/api/gcp-skus-opencost.json")));

        assertThatThrownBy(() -> feed.read(Set.of("a2-highgpu-1g"))).hasMessageContaining("API key not valid");
        // 12 x 0.031611 + 85 x 0.004237 + 2.933908
        assertThat(feed.read(Set.of("a2-highgpu-1g")).prices(Offering.onDemand("a2-highgpu-1g")))
                .extracting(Price::hourly)
                .containsExactly(new BigDecimal("3.673385"));
        assertThatThrownBy(() -> feed.read(Set.of("e2-standard-2"))).hasMessageContaining("IDR");
    }
}
