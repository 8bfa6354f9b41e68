package io.emk.adapters.operator.internal;

import io.emk.adapters.kubernetes.Informers;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/**
 * What a host can hand to any of EMK's reconcilers and to the scheduler extender. A bad value throws {@link
 * IllegalArgumentException} at the call that gave it. Not thread-safe, and only EMK extends it.
 *
 * @param <B> the builder's own type
 */
public abstract class FeatureBuilder<B extends FeatureBuilder<B>> {
    private final KubernetesClient client;
    private @Nullable Informers informers;
    private Clock clock = Clock.systemUTC();
    private MeterRegistry meters = new CompositeMeterRegistry();

    /** Takes a client that stays the caller's to close. */
    protected FeatureBuilder(KubernetesClient client) {
        this.client = client;
    }

    /** Shares informers with other features. They stay the caller's to close. By default each feature has its own. */
    public final B informers(Informers informers) {
        this.informers = informers;
        return self();
    }

    /** Sets the clock. The default is the system's. */
    public final B clock(Clock clock) {
        this.clock = clock;
        return self();
    }

    /** Sets where meters are registered. By default they go nowhere. */
    public final B meters(MeterRegistry meters) {
        this.meters = meters;
        return self();
    }

    /** Returns this builder. */
    protected abstract B self();

    /** Returns the host's client. */
    protected final KubernetesClient client() {
        return client;
    }

    /** Returns informers that the feature must close. If they are the host's, that leaves them running. */
    protected final Informers openInformers() {
        return informers == null ? new Informers(client) : informers.borrow();
    }

    /** Returns the clock that was set, or the default. */
    protected final Clock chosenClock() {
        return clock;
    }

    /** Returns the registry that was set, or the default. */
    protected final MeterRegistry chosenMeters() {
        return meters;
    }
}
