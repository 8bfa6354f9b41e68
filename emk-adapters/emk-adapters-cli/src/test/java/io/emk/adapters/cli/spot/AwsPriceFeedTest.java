package io.emk.adapters.cli.spot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.emk.adapters.aws.AwsPriceFeed;
import io.emk.adapters.prices.FeedSettings;
import io.emk.model.types.offering.Offering;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceFeedException;
import io.emk.model.types.offering.PriceHistory;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;

/** The feed asks the Price List first, and then EC2. */
class AwsPriceFeedTest {
    private static final String KEY = "MADEUPKEYID";
    private static final Offering ZONE = Offering.spot("m5.large", "us-west-2a");

    @RegisterExtension
    final StubServer aws = new StubServer();

    private PriceHistory read(String type, Duration timeout) {
        FeedSettings settings = aws.settings("us-west-2", "2025-01-02T00:00:00Z")
                .timeout(timeout)
                .build();
        try (AwsPriceFeed feed = new AwsPriceFeed(
                settings, StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY, "made-up")))) {
            return feed.read(Set.of(type));
        }
    }

    private PriceHistory read() {
        return read("m5.large", Duration.ofMinutes(1));
    }

    private static String product(String dollars) {
        return """
                {"product": {"attributes": {"instanceType": "m5.large"}}, "terms": {"OnDemand": {"t": {
                 "effectiveDate": "2024-12-01T00:00:00Z",
                 "priceDimensions": {"d": {"unit": "Hrs", "rateCode": "R", "pricePerUnit": {"USD": "%s"}}}}}}}""".formatted(dollars);
    }

    private static String priceList(String token, String... products) {
        ObjectNode page = new ObjectMapper().createObjectNode().put("NextToken", token);
        Arrays.stream(products).forEach(page.putArray("PriceList")::add);
        return page.toString();
    }

    private static String history(String token, String dollars, String time) {
        return """
                <DescribeSpotPriceHistoryResponse><spotPriceHistorySet><item><instanceType>m5.large</instanceType>
                <productDescription>Linux/UNIX</productDescription><spotPrice>%s</spotPrice><timestamp>%s</timestamp>
                <availabilityZone>us-west-2a</availabilityZone></item></spotPriceHistorySet><nextToken>%s</nextToken>
                </DescribeSpotPriceHistoryResponse>""".formatted(dollars, time, token);
    }

    private static String ec2Error(String code, String message) {
        return "<Response><Errors><Error><Code>%s</Code><Message>%s</Message></Error></Errors></Response>"
                .formatted(code, message);
    }

    @Test
    void pagingStopsAtARepeatedTokenAndKeepsTheOpeningPrice() {
        aws.ok(priceList("p2"))
                .ok(priceList("", product("0.0960000000")))
                .ok(history("again", "0.040000", "2025-01-01T18:00:00.000Z"))
                .ok(history("again", "0.030000", "2024-12-30T00:00:00.000Z"));

        PriceHistory prices = read();

        assertThat(prices.prices(ZONE))
                .extracting(price -> price.hourly().toString())
                .containsExactly("0.03", "0.04");
        assertThat(prices.prices(Offering.onDemand("m5.large")))
                .extracting(Price::hourly)
                .containsExactly(new BigDecimal("0.096"));
        assertThat(aws.requests).hasSize(4);
        assertThat(aws.requests.get(1).text()).contains("capacitystatus", "\"us-west-2\"", "\"NextToken\":\"p2\"", KEY);
        assertThat(aws.requests.get(3).text())
                .contains("NextToken=again", "InstanceType.1=m5.large", "StartTime=2025-01-01T00");
    }

    @Test
    void throttlingIsRetried() {
        aws.reply(400, "{\"__type\": \"ThrottlingException\"}")
                .ok(priceList(null, product("0.096")))
                .reply(503, ec2Error("RequestLimitExceeded", "Slow down."))
                .ok(history("", "0.04", "2025-01-01T18:00:00.000Z"));

        assertThat(read().offerings()).hasSize(2);
    }

    @Test
    void zeroAndAmbiguousPricesAreRefused() {
        aws.ok(priceList(null, product("0.0000000000"))).ok(priceList(null, product("0.096"), product("0.192")));

        assertThatThrownBy(this::read)
                .isInstanceOf(PriceFeedException.class)
                .hasMessageContaining("is 0 in AWS Price List rate R");
        assertThatThrownBy(this::read).isInstanceOf(PriceFeedException.class).hasMessageContaining("ambiguous");
    }

    @Test
    void aRefusalNeverQuotesTheKey() {
        aws.ok(priceList(null)).reply(403, ec2Error("UnauthorizedOperation", "Bad key " + KEY));

        assertThatThrownBy(this::read)
                .hasMessage("AWS Ec2 answered 403, UnauthorizedOperation. Check the credentials and their permissions.")
                .hasNoCause();
    }

    @Test
    void aBodyThatStallsTimesOut() {
        aws.stall();

        assertThatThrownBy(() -> read("m5.large", Duration.ofMillis(100)))
                .isInstanceOf(PriceFeedException.class)
                .hasMessageStartingWith("AWS could not be called");
    }

    @Test
    @Tag("shared")
    void theRecordings() throws IOException {
        String product = Files.readString(StubServer.shared("data/api/aws-getproducts-item-m5.large-2021.json"));
        String history = Files.readString(StubServer.shared("data/api/aws-describe-spot-price-history-2013.xml"));
        aws.ok(priceList(null, product))
                .ok(history)
                .ok(history)
                .ok(priceList(null))
                .ok(history);

        assertThat(read().prices(Offering.onDemand("m5.large")))
                .extracting(Price::hourly)
                .containsExactly(new BigDecimal("0.096"));
        List<Price> small = read("m1.small", Duration.ofMinutes(1)).prices(Offering.spot("m1.small", "us-west-2b"));
        assertThat(small).isNotEmpty().extracting(Price::since).isSorted().doesNotHaveDuplicates();
        assertThat(small).extracting(Price::source).allMatch(source -> source.contains("Linux/UNIX"));
    }
}
