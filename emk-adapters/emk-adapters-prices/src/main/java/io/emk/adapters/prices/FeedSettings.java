package io.emk.adapters.prices;

import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where and how a cloud's price service is called. Immutable. */
public final class FeedSettings {
    private final String region;
    private final @Nullable URI endpoint;
    private final Duration timeout;
    private final int attempts;
    private final Duration firstPause;
    private final Clock clock;

    private FeedSettings(Builder builder) {
        this.region = builder.region;
        this.endpoint = builder.endpoint;
        this.timeout = builder.timeout;
        this.attempts = builder.attempts;
        this.firstPause = builder.firstPause;
        this.clock = builder.clock;
    }

    /**
     * Returns a builder for the region whose prices are wanted, such as {@code us-east-1}.
     *
     * @throws IllegalArgumentException unless the name is lower-case letters, digits and hyphens
     */
    public static Builder inRegion(String region) {
        if (!region.matches("[a-z0-9-]{1,63}")) {
            throw new IllegalArgumentException(
                    "The region is '%s'. Write it like us-east-1, westeurope or us-central1.".formatted(region));
        }
        return new Builder(region);
    }

    /** Returns the region whose prices are wanted. */
    public String region() {
        return region;
    }

    /** Returns the address that stands in for the provider's own, if any. */
    public Optional<URI> endpoint() {
        return Optional.ofNullable(endpoint);
    }

    /** Returns the longest that one request may take. */
    public Duration timeout() {
        return timeout;
    }

    /** Returns how often a request is tried. */
    public int attempts() {
        return attempts;
    }

    /** Returns the pause before the second attempt, which then doubles. */
    public Duration firstPause() {
        return firstPause;
    }

    /** Returns the clock that dates each reading. */
    public Clock clock() {
        return clock;
    }

    /** Builds {@link FeedSettings}. Each call throws {@link IllegalArgumentException} for a value out of range. */
    public static final class Builder {
        private final String region;
        private @Nullable URI endpoint;
        private Duration timeout = Duration.ofSeconds(60);
        private int attempts = 4;
        private Duration firstPause = Duration.ofSeconds(1);
        private Clock clock = Clock.systemUTC();

        private Builder(String region) {
            this.region = region;
        }

        /** Sets an address to call in place of the provider's, such as a mirror: scheme, host and port. */
        public Builder endpoint(URI address) {
            // The address is not quoted, since a wrong one may hold a key.
            if (!String.valueOf(address.getScheme()).matches("https?")
                    || address.getHost() == null
                    || address.getUserInfo() != null
                    || address.getQuery() != null) {
                throw new IllegalArgumentException(
                        "The price endpoint is no plain address. Write it like https://prices.example, with no user or query.");
            }
            endpoint = URI.create(address.toString().replaceFirst("/$", ""));
            return this;
        }

        /** Sets the longest that one request may take, with its whole reply; 60 seconds by default. */
        public Builder timeout(Duration time) {
            if (time.toMillis() < 1) {
                throw new IllegalArgumentException("The time-out is %s. Use 1 ms or more.".formatted(time));
            }
            timeout = time;
            return this;
        }

        /** Sets how often a request is tried, and the first pause; 4 times and a second by default. */
        public Builder retries(int mostAttempts, Duration pause) {
            if (mostAttempts < 1 || mostAttempts > 20 || pause.toMillis() < 1) {
                throw new IllegalArgumentException(
                        "%d attempts with a pause of %s cannot be. Use 1 to 20, and 1 ms or more."
                                .formatted(mostAttempts, pause));
            }
            attempts = mostAttempts;
            firstPause = pause;
            return this;
        }

        /** Sets the clock; the system's by default. */
        public Builder clock(Clock time) {
            clock = time;
            return this;
        }

        /** Returns the settings. */
        public FeedSettings build() {
            return new FeedSettings(this);
        }
    }
}
