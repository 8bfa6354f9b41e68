package io.emk.adapters.aws;

import io.emk.adapters.prices.FeedSettings;
import io.emk.model.types.offering.Price;
import io.emk.model.types.offering.PriceFeed;
import io.emk.model.types.offering.PriceFeedException;
import io.emk.model.types.offering.PriceHistory;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.pricing.PricingClient;

/**
 * Linux prices from EC2's spot price history and the AWS Price List. It needs the permissions
 * {@code ec2:DescribeSpotPriceHistory} and {@code pricing:GetProducts}. Thread-safe.
 */
public final class AwsPriceFeed implements PriceFeed, AutoCloseable {
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(20);

    private final FeedSettings settings;
    private final Ec2Client ec2;
    private final PricingClient pricing;

    /** Creates a feed. An endpoint in the settings stands in for both services. Nothing is called yet. */
    public AwsPriceFeed(FeedSettings settings, AwsCredentialsProvider credentials) {
        this.settings = settings;
        this.ec2 = client(Ec2Client.builder(), Region.of(settings.region()), settings, credentials);
        // The Price List is served from a few regions, and gives the prices of all.
        this.pricing = client(PricingClient.builder(), Region.US_EAST_1, settings, credentials);
    }

    /** Creates a feed that finds credentials as the AWS SDK does: variables, web identity, profile, pod or instance. */
    public static AwsPriceFeed withDefaultCredentials(FeedSettings settings) {
        return new AwsPriceFeed(settings, DefaultCredentialsProvider.builder().build());
    }

    @Override
    public PriceHistory read(Set<String> instanceTypes) {
        Instant now = settings.clock().instant();
        if (instanceTypes.isEmpty()) {
            return PriceHistory.EMPTY.withReadAt(now); // EC2 would take no type to mean every type
        }
        try {
            List<Price> onDemand = new ArrayList<>();
            for (String type : new TreeSet<>(instanceTypes)) {
                PriceList.onDemand(pricing, settings.region(), type).ifPresent(onDemand::add);
            }
            return SpotHistory.lastDay(ec2, instanceTypes, now).with(onDemand);
        } catch (AwsServiceException e) {
            // The service's own message can quote the signed request, with its key and session token.
            String code = Objects.requireNonNullElse(e.awsErrorDetails().errorCode(), "no error code");
            String advice = e.statusCode() == 401 || e.statusCode() == 403
                    ? " Check the credentials and their permissions."
                    : "";
            throw new PriceFeedException("AWS %s answered %d, %s.%s"
                    .formatted(e.awsErrorDetails().serviceName(), e.statusCode(), code, advice));
        } catch (SdkException | UncheckedIOException e) {
            throw new PriceFeedException("AWS could not be called: " + e.getMessage());
        } catch (IllegalArgumentException | DateTimeParseException e) {
            throw new PriceFeedException("AWS gave a reply that cannot be used: " + e.getMessage());
        }
    }

    @Override
    public void close() {
        ec2.close();
        pricing.close();
    }

    private static <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C client(
            B builder, Region region, FeedSettings settings, AwsCredentialsProvider credentials) {
        settings.endpoint().ifPresent(builder::endpointOverride);
        BackoffStrategy backOff = BackoffStrategy.exponentialDelayHalfJitter(settings.firstPause(), LONGEST_PAUSE);
        return builder.region(region)
                .credentialsProvider(credentials)
                .defaultsMode(DefaultsMode.STANDARD)
                .httpClientBuilder(UrlConnectionHttpClient.builder()
                        .connectionTimeout(settings.timeout())
                        .socketTimeout(settings.timeout()))
                .overrideConfiguration(client -> client
                        // The settings say it all. Only the credentials may come from a profile.
                        .defaultProfileFile(ProfileFile.aggregator().build())
                        .apiCallAttemptTimeout(settings.timeout())
                        .retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(settings.attempts())
                                .backoffStrategy(backOff)
                                .throttlingBackoffStrategy(backOff)
                                .build()))
                .build();
    }
}
