package io.emk.adapters.aws;

import io.emk.adapters.prices.internal.Pages;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceHistory;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.DescribeSpotPriceHistoryRequest;
import software.amazon.awssdk.services.ec2.model.DescribeSpotPriceHistoryResponse;
import software.amazon.awssdk.services.ec2.model.SpotPrice;

/** EC2's DescribeSpotPriceHistory. */
final class SpotHistory {
    private static final String LINUX = "Linux/UNIX";
    private static final String LINUX_IN_VPC = LINUX + " (Amazon VPC)";

    private SpotHistory() {}

    /** The reply also holds the last change before the day began, which is kept as the opening price. */
    static PriceHistory lastDay(Ec2Client ec2, Set<String> types, Instant now) {
        DescribeSpotPriceHistoryRequest request = DescribeSpotPriceHistoryRequest.builder()
                .instanceTypesWithStrings(new TreeSet<>(types))
                .productDescriptions(LINUX, LINUX_IN_VPC)
                .startTime(now.minus(Duration.ofDays(1)))
                .endTime(now)
                .build();
        List<SpotPrice> rows = new ArrayList<>();
        Pages.readAll("AWS", token -> {
            DescribeSpotPriceHistoryResponse page = ec2.describeSpotPriceHistory(
                    request.toBuilder().nextToken(token).build());
            rows.addAll(page.spotPriceHistory());
            return page.nextToken();
        });
        rows.removeIf(row -> row.instanceTypeAsString() == null || !types.contains(row.instanceTypeAsString()));
        return PriceHistory.of(prices(rows, LINUX), now).with(prices(rows, LINUX_IN_VPC));
    }

    private static List<Price> prices(List<SpotPrice> rows, String product) {
        String source = "EC2 spot price history, " + product;
        return rows.stream()
                .filter(row -> product.equals(row.productDescriptionAsString()))
                .map(row -> price(row, source))
                .toList();
    }

    private static Price price(SpotPrice row, String source) {
        if (row.availabilityZone() == null || row.spotPrice() == null || row.timestamp() == null) {
            throw new IllegalArgumentException("A spot price lacks its zone, amount or time.");
        }
        Offering offering = Offering.spot(row.instanceTypeAsString(), row.availabilityZone());
        return new Price(offering, new BigDecimal(row.spotPrice()), row.timestamp(), source);
    }
}
