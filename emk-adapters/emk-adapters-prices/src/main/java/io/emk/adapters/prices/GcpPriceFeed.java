package io.emk.adapters.prices;

import com.fasterxml.jackson.databind.JsonNode;
import io.emk.adapters.prices.internal.Pages;
import io.emk.model.types.offering.Market;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceFeed;
import io.emk.model.types.offering.PriceHistory;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Compute Engine prices from the Cloud Billing Catalog, for the predefined machines of the families A2, C2D, C3, C3D,
 * E2, N1, N2, N2D, N4, T2A and T2D. They have no zone and no history. Thread-safe.
 */
public final class GcpPriceFeed implements PriceFeed {
    private static final URI GOOGLE = URI.create("https://cloudbilling.googleapis.com");
    private static final String COMPUTE_ENGINE = "/v1/services/6F81-5844-456A/skus?currencyCode=USD&pageSize=5000";
    // The catalogue cannot be filtered and changes twice a day, so one download serves every type for a while.
    private static final Duration REUSE = Duration.ofMinutes(15);

    private record Catalogue(List<JsonNode> skus, Instant readAt) {}

    private record Rate(String sku, BigDecimal dollars, Instant since) {}

    private final FeedSettings settings;
    private final JsonService service;
    private @Nullable Catalogue latest;

    /**
     * Creates a feed. The key travels in a header, never in an address. Nothing is called yet.
     *
     * @throws IllegalArgumentException if the key is empty or holds anything but visible ASCII
     */
    public GcpPriceFeed(FeedSettings settings, String apiKey) {
        if (!apiKey.matches("\\p{Graph}+")) {
            throw new IllegalArgumentException("The GCP API key is empty or has spaces in it. Give the key alone.");
        }
        this.settings = settings;
        this.service = new JsonService("The GCP Billing Catalog", settings, Map.of("X-Goog-Api-Key", apiKey));
    }

    @Override
    public PriceHistory read(Set<String> instanceTypes) {
        Catalogue catalogue = catalogue();
        List<Price> prices = new ArrayList<>();
        try {
            for (String type : instanceTypes) {
                for (Market market : Market.values()) {
                    price(new Offering(type, Offering.ANY_ZONE, market), catalogue)
                            .ifPresent(prices::add);
                }
            }
        } catch (IllegalArgumentException | DateTimeParseException e) {
            throw service.failure("gave a reply that cannot be used: " + e.getMessage());
        }
        return PriceHistory.of(prices, catalogue.readAt());
    }

    private synchronized Catalogue catalogue() {
        Instant now = settings.clock().instant();
        if (latest == null || now.isAfter(latest.readAt().plus(REUSE))) {
            latest = new Catalogue(download(), now);
        }
        return latest;
    }

    private List<JsonNode> download() {
        List<JsonNode> skus = new ArrayList<>();
        Pages.readAll("GCP", token -> {
            String paging = token == null ? "" : "&pageToken=" + JsonService.encode(token);
            JsonNode page = service.get(URI.create(settings.endpoint().orElse(GOOGLE) + COMPUTE_ENGINE + paging));
            if (!page.path("skus").isArray() && token == null) {
                throw service.failure("sent a page with no skus");
            }
            page.path("skus").valueStream().filter(this::isInRegion).forEach(skus::add);
            return page.path("nextPageToken").textValue();
        });
        return skus;
    }

    private boolean isInRegion(JsonNode sku) {
        return sku.path("serviceRegions")
                .valueStream()
                .anyMatch(region -> region.asText().equals(settings.region()));
    }

    private Optional<Price> price(Offering offering, Catalogue catalogue) {
        List<GcpMachine.Part> parts = GcpMachine.parts(offering.instanceType());
        String usage = offering.isSpot() ? "Preemptible" : "OnDemand";
        BigDecimal hourly = BigDecimal.ZERO;
        Instant since = Price.ALWAYS;
        StringJoiner source = new StringJoiner(" + ", "GCP SKUs ", "");
        for (GcpMachine.Part part : parts) {
            List<Rate> rates = catalogue.skus().stream()
                    .filter(sku -> sku.at("/category/usageType").asText().equals(usage))
                    .filter(sku -> part.description()
                            .matcher(sku.path("description").asText().replaceFirst(" running in .*", ""))
                            .matches())
                    .flatMap(sku -> rates(sku, part.unit(), catalogue.readAt()).stream())
                    .toList();
            if (rates.isEmpty()) {
                return Optional.empty();
            }
            Rate rate = theOnly(rates, offering);
            hourly = hourly.add(rate.dollars().multiply(part.count()));
            since = rate.since().isAfter(since) ? rate.since() : since;
            source.add(rate.sku());
        }
        return parts.isEmpty() ? Optional.empty() : Optional.of(new Price(offering, hourly, since, source.toString()));
    }

    private Rate theOnly(List<Rate> rates, Offering offering) {
        // A free first tier is an allowance, not the price.
        List<Rate> paid =
                rates.stream().filter(rate -> rate.dollars().signum() > 0).toList();
        if (paid.isEmpty()) {
            throw service.failure("gives a price of 0 for %s, in SKU %s"
                    .formatted(offering, rates.get(0).sku()));
        }
        for (Rate other : paid) {
            if (other.dollars().compareTo(paid.get(0).dollars()) != 0) {
                throw service.failure("gives an ambiguous price for %s, in SKUs %s and %s"
                        .formatted(offering, paid.get(0).sku(), other.sku()));
            }
        }
        return paid.get(0);
    }

    // The tiers of the SKU's latest pricing that has begun. Its pricings are listed oldest first.
    private List<Rate> rates(JsonNode sku, String unit, Instant now) {
        String id = sku.path("skuId").asText();
        List<Rate> rates = new ArrayList<>();
        for (JsonNode pricing : sku.path("pricingInfo")) {
            Instant since = Instant.parse(pricing.path("effectiveTime").asText(Price.ALWAYS.toString()));
            if (!rates.isEmpty() && since.isAfter(now)) {
                break;
            }
            rates.clear();
            for (JsonNode tier : pricing.at("/pricingExpression/tieredRates")) {
                JsonNode money = tier.path("unitPrice");
                String given = money.path("currencyCode").asText() + "/"
                        + pricing.at("/pricingExpression/usageUnit").asText();
                if (!given.equals("USD/" + unit)) {
                    throw service.failure("gives SKU %s in %s, not USD/%s".formatted(id, given, unit));
                }
                BigDecimal dollars = new BigDecimal(money.path("units").asText("0"))
                        .add(BigDecimal.valueOf(money.path("nanos").asLong(), 9));
                rates.add(new Rate(id, dollars, since.isAfter(now) ? now : since));
            }
        }
        return rates;
    }
}
