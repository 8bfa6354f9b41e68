package io.emk.adapters.aws;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.emk.adapters.prices.internal.Pages;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.services.pricing.PricingClient;
import software.amazon.awssdk.services.pricing.model.Filter;
import software.amazon.awssdk.services.pricing.model.FilterType;
import software.amazon.awssdk.services.pricing.model.GetProductsRequest;
import software.amazon.awssdk.services.pricing.model.GetProductsResponse;

/** The AWS Price List's GetProducts. */
final class PriceList {
    private static final ObjectMapper JSON = new ObjectMapper();

    private PriceList() {}

    static Optional<Price> onDemand(PricingClient pricing, String region, String type) {
        GetProductsRequest request = GetProductsRequest.builder()
                .serviceCode("AmazonEC2")
                .filters(
                        term("regionCode", region),
                        term("instanceType", type),
                        term(
                                "productFamily",
                                type.contains(".metal") ? "Compute Instance (bare metal)" : "Compute Instance"),
                        term("operatingSystem", "Linux"),
                        term("preInstalledSw", "NA"),
                        // Without this, capacity reservations come too, at a price of 0.
                        term("capacitystatus", "Used"),
                        term("marketoption", "OnDemand"),
                        term("tenancy", "Shared"))
                .build();
        List<Price> prices = new ArrayList<>();
        Pages.readAll("AWS", token -> {
            GetProductsResponse page =
                    pricing.getProducts(request.toBuilder().nextToken(token).build());
            page.priceList().forEach(product -> prices.addAll(prices(product, type)));
            return page.nextToken();
        });
        for (Price other : prices) {
            Price first = prices.get(0);
            if (other.hourly().compareTo(first.hourly()) != 0) {
                throw new IllegalArgumentException("The price of %s is ambiguous: %s (%s) and %s (%s)."
                        .formatted(first.offering(), first.hourly(), first.source(), other.hourly(), other.source()));
            }
        }
        return prices.stream().findFirst();
    }

    private static Filter term(String field, String value) {
        return Filter.builder()
                .type(FilterType.TERM_MATCH)
                .field(field)
                .value(value)
                .build();
    }

    // Each product is a string that holds JSON. Its reserved terms stand beside the on-demand ones.
    private static List<Price> prices(String json, String type) {
        JsonNode product;
        try {
            product = JSON.readTree(json);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("A product of the Price List is not JSON.", e);
        }
        List<Price> prices = new ArrayList<>();
        if (!product.at("/product/attributes/instanceType").asText().equals(type)) {
            return prices;
        }
        for (JsonNode term : product.at("/terms/OnDemand")) {
            for (JsonNode rate : term.path("priceDimensions")) {
                String source = "AWS Price List rate " + rate.path("rateCode").asText();
                JsonNode dollars = rate.at("/pricePerUnit/USD");
                if (!rate.path("unit").asText().equals("Hrs") || dollars.isMissingNode()) {
                    throw new IllegalArgumentException(source + " is not in US dollars an hour.");
                }
                Instant since = Instant.parse(term.path("effectiveDate").asText());
                prices.add(new Price(Offering.onDemand(type), new BigDecimal(dollars.asText()), since, source));
            }
        }
        return prices;
    }
}
