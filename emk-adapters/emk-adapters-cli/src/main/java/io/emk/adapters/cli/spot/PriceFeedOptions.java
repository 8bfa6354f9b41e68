package io.emk.adapters.cli.spot;

import io.emk.adapters.aws.AwsPriceFeed;
import io.emk.adapters.files.Input;
import io.emk.adapters.prices.AzurePriceFeed;
import io.emk.adapters.prices.FeedSettings;
import io.emk.adapters.prices.GcpPriceFeed;
import io.emk.model.types.offering.PriceFeed;
import java.net.URI;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A picocli mixin for what a cloud's price feed needs. */
final class PriceFeedOptions {
    static final Set<String> CLOUDS = Set.of("aws", "azure", "gcp");

    @Option(
            names = {"--price-region", "--region"},
            paramLabel = "REGION",
            description = "The cloud's region, such as us-east-1, westeurope or us-central1.")
    private @Nullable String region;

    @Option(
            names = "--price-endpoint",
            paramLabel = "URL",
            description = "An address to call in place of the cloud's own.")
    private @Nullable URI endpoint;

    @Option(names = "--price-key-file", paramLabel = "FILE", description = "A file that holds the API key for gcp.")
    private @Nullable Path keyFile;

    /** Returns the feed of one of {@link #CLOUDS}. */
    PriceFeed open(String cloud) {
        if (region == null) {
            throw new IllegalArgumentException("Prices from %s need a region. Add --price-region.".formatted(cloud));
        }
        FeedSettings.Builder settings = FeedSettings.inRegion(region);
        if (endpoint != null) {
            settings.endpoint(endpoint);
        }
        return switch (cloud) {
            case "aws" -> AwsPriceFeed.withDefaultCredentials(settings.build());
            case "azure" -> new AzurePriceFeed(settings.build());
            default -> new GcpPriceFeed(settings.build(), secret(keyFile, "--price-key-file"));
        };
    }

    /** Secrets come in files, since every user of a machine can read its command lines. */
    static String secret(@Nullable Path file, String option) {
        if (file == null) {
            throw new IllegalArgumentException("%s is missing. Name a file that holds the secret.".formatted(option));
        }
        return Input.read(file, warning -> {}).text().strip();
    }
}
