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
    /** The host's client. */
    protected final KubernetesClient client;

    /** The clock that was set, or the default. */
    protected Clock clock = Clock.systemUTC();

    /** The registry that was set, or the default. */
    protected MeterRegistry meters = new CompositeMeterRegistry();

    private @Nullable Informers informers;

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

    /** Returns informers that the feature must close. If they are the host's, that leaves them running. */
    protected final Informers openInformers() {
        return informers == null ? new Informers(client) : informers.borrow();
    }

    @SuppressWarnings("unchecked") // Each subclass gives its own type as B.
    private B self() {
        return (B) this;
    }
}
