package io.emk.adapters.prices;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.prices.internal.Pages;
import io.emk.model.types.offering.Market;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceFeed;
import io.emk.model.types.offering.PriceHistory;
import java.net.URI;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Linux prices from Azure Retail Prices, which needs no key. They have no zone and no history. Thread-safe. */
public final class AzurePriceFeed implements PriceFeed {
    private static final URI AZURE = URI.create("https://prices.azure.com");
    // These products share the virtual machines' service and size names.
    private static final Pattern OTHER_PRODUCT = Pattern.compile("Windows|Cloud ?Services|Dedicated ?Host");

    private final FeedSettings settings;
    private final URI endpoint;
    private final JsonService service;

    /** Creates a feed. Nothing is called yet. */
    public AzurePriceFeed(FeedSettings settings) {
        this.settings = settings;
        this.endpoint = settings.endpoint().orElse(AZURE);
        this.service = new JsonService("Azure Retail Prices", settings, Map.of());
    }

    @Override
    public PriceHistory read(Set<String> instanceTypes) {
        Instant now = settings.clock().instant();
        List<Price> prices = new ArrayList<>();
        try {
            for (String size : new TreeSet<>(instanceTypes)) {
                for (JsonNode row : rows(size)) {
                    if (isLinuxMachine(row, size) && isInForce(row, now)) {
                        prices.add(price(row, size));
                    }
                }
            }
            return PriceHistory.of(prices, now);
        } catch (IllegalArgumentException | DateTimeParseException e) {
            throw service.failure("gave a reply that cannot be used: " + e.getMessage());
        }
    }

    private List<JsonNode> rows(String size) {
        String filter =
                "serviceName eq 'Virtual Machines' and priceType eq 'Consumption' and armRegionName eq '%s' and armSkuName eq '%s'"
                        .formatted(settings.region(), size.replace("'", "''"));
        List<JsonNode> rows = new ArrayList<>();
        String first = endpoint + "/api/retail/prices?$filter=" + JsonService.encode(filter);
        Pages.readAll("Azure", link -> {
            JsonNode page = service.get(onOurHost(Objects.requireNonNullElse(link, first)));
            if (!page.path("Items").isArray()) {
                throw service.failure("sent a page with no Items");
            }
            page.path("Items").forEach(rows::add);
            return page.path("NextPageLink").textValue();
        });
        return rows;
    }

    private URI onOurHost(String link) {
        URI next = URI.create(link.replace(" ", "%20"));
        if (!endpoint.getScheme().equalsIgnoreCase(next.getScheme())
                || !endpoint.getHost().equalsIgnoreCase(next.getHost())
                || port(endpoint) != port(next)) {
            throw service.failure("links its next page to another host, %s port %d, which is not followed"
                    .formatted(next.getHost(), port(next)));
        }
        return next;
    }

    private static int port(URI address) {
        if (address.getPort() >= 0) {
            return address.getPort();
        }
        return "https".equalsIgnoreCase(address.getScheme()) ? 443 : 80;
    }

    private boolean isLinuxMachine(JsonNode row, String size) {
        return row.path("armSkuName").asText().equals(size)
                && row.path("armRegionName").asText().equals(settings.region())
                && row.path("serviceName").asText().equals("Virtual Machines")
                && row.path("type").asText().equals("Consumption")
                && !OTHER_PRODUCT.matcher(row.path("productName").asText()).find()
                && !row.path("meterName").asText().endsWith(" Low Priority");
    }

    private static boolean isInForce(JsonNode row, Instant now) {
        String end = row.path("effectiveEndDate").asText("");
        return !start(row).isAfter(now) && (end.isEmpty() || Instant.parse(end).isAfter(now));
    }

    private static Instant start(JsonNode row) {
        return Instant.parse(row.path("effectiveStartDate").asText());
    }

    private Price price(JsonNode row, String size) {
        String source = "Azure meter %s (%s)"
                .formatted(row.path("meterId").asText(), row.path("meterName").asText());
        String unit = row.path("currencyCode").asText() + " for "
                + row.path("unitOfMeasure").asText();
        if (!unit.equals("USD for 1 Hour")) {
            throw service.failure("gives %s in %s, not USD for 1 Hour".formatted(source, unit));
        }
        Market market = row.path("skuName").asText().endsWith(" Spot") ? Market.SPOT : Market.ON_DEMAND;
        return new Price(
                new Offering(size, Offering.ANY_ZONE, market),
                row.path("retailPrice").decimalValue(),
                start(row),
                source);
    }
}
