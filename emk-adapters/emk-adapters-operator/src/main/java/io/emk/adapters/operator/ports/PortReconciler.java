package io.emk.adapters.operator.ports;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Conditions;
import io.emk.adapters.kubernetes.internal.Patches;
import io.emk.adapters.kubernetes.ports.PortKeeper;
import io.emk.adapters.kubernetes.ports.PortLedgerResource;
import io.emk.adapters.kubernetes.ports.PortLedgerResources;
import io.emk.adapters.kubernetes.ports.PortResult;
import io.emk.adapters.operator.internal.FeatureBuilder;
import io.emk.model.policy.ports.PortPlan.Outcome;
import io.emk.model.policy.ports.PortSettings;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.MaxReconciliationInterval;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.retry.GradualRetry;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.HttpURLConnection;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives ports back: it repairs a group's ledger when one of its Services or ports changes, when a pending claim
 * expires, and once a minute. The ledger's {@code Ready} condition says how that went. It needs the rights in {@code deploy/ports}.
 *
 * <pre>{@code
 * PortReconciler ports = PortReconciler.builder(client).build();
 * operator.register(ports);
 * PortWebhook.builder(client, ports.keeper()).start(address); // moves holders aside, for every client
 * }</pre>
 */
@ControllerConfiguration(
        name = "emk-ports",
        informer = @Informer(onUpdateFilter = OpenClaims.class),
        maxReconciliationInterval = @MaxReconciliationInterval(interval = 1, timeUnit = TimeUnit.MINUTES))
@GradualRetry(maxAttempts = Integer.MAX_VALUE, initialInterval = 500, maxInterval = 10_000)
public final class PortReconciler implements Reconciler<PortLedgerResource>, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PortReconciler.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);
    private static final Duration SOONEST = Duration.ofMillis(20);

    private final PortKeeper keeper;
    private final Informers informers;
    private final Clock clock;
    private final MeterRegistry meters;

    private PortReconciler(PortKeeper keeper, Informers informers, Clock clock, MeterRegistry meters) {
        this.keeper = keeper;
        this.informers = informers;
        this.clock = clock;
        this.meters = meters;
    }

    /** Starts a reconciler on a client that stays the caller's to close. */
    public static Builder builder(KubernetesClient client) {
        return new Builder(client);
    }

    /** Returns the keeper of the same ledgers, for a {@link PortWebhook} or for the host's own writes. */
    public PortKeeper keeper() {
        return keeper;
    }

    @Override
    public List<EventSource<?, PortLedgerResource>> prepareEventSources(
            EventSourceContext<PortLedgerResource> context) {
        return List.of(new PortChanges(context, keeper, informers));
    }

    @Override
    public UpdateControl<PortLedgerResource> reconcile(PortLedgerResource ledger, Context<PortLedgerResource> context) {
        PortResult result;
        try {
            result = keeper.repair(PortLedgerResources.read(ledger).group());
        } catch (IllegalArgumentException damage) {
            report(ledger, context, false, "Damaged", String.valueOf(damage.getMessage()));
            return UpdateControl.noUpdate();
        }
        if (result.outcome() != Outcome.GRANTED) {
            report(ledger, context, false, "WriteFailed", String.join(" ", result.messages()));
            return UpdateControl.<PortLedgerResource>noUpdate().rescheduleAfter(AFTER_FAILURE);
        }
        List<String> warnings = result.messages()
                .subList(result.moves().size(), result.messages().size());
        report(ledger, context, true, "Enforced", String.join(" ", warnings));
        UpdateControl<PortLedgerResource> control = UpdateControl.noUpdate();
        return result.repairAt()
                .map(due -> Duration.between(clock.instant(), due))
                .map(wait -> control.rescheduleAfter(wait.isNegative() ? SOONEST : wait.plus(SOONEST)))
                .orElse(control);
    }

    /** Stops the informers, unless they were handed in. */
    @Override
    public void close() {
        informers.close();
    }

    // Not through UpdateControl, which would fail on a ledger that the repair has just deleted.
    private void report(
            PortLedgerResource ledger,
            Context<PortLedgerResource> context,
            boolean ready,
            String reason,
            String message) {
        meters.counter("emk.ports.repairs", "outcome", reason).increment();
        List<Condition> before = ledger.getStatus() == null ? null : ledger.getStatus().conditions;
        // No observed generation: every claim is a new one, and would cost a second write.
        List<Condition> after = Conditions.after(before, null, clock.instant())
                .set(Conditions.READY, ready, reason, message)
                .toList();
        if (after.equals(before)) {
            return;
        }
        if (!ready) {
            LOG.warn("{}", message);
        }
        try {
            Patches.replaceStatus(context.getClient(), ledger, Map.of("conditions", after));
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
                throw e;
            }
        }
    }

    /** Collects the settings. */
    public static final class Builder extends FeatureBuilder<Builder> {
        private PortSettings settings = PortSettings.DEFAULT;

        private Builder(KubernetesClient client) {
            super(client);
        }

        /** Sets the settings, which all keepers of one cluster should share. */
        public Builder settings(PortSettings settings) {
            this.settings = settings;
            return this;
        }

        /**
         * Returns the reconciler, once the informers that it needs are full. It changes nothing until it is registered.
         *
         * @throws KubernetesClientException if the CRD or the rights to watch are missing
         */
        public PortReconciler build() {
            Informers informers = openInformers();
            PortKeeper keeper = PortKeeper.builder(client, informers)
                    .settings(settings)
                    .clock(clock)
                    .build();
            return new PortReconciler(keeper, informers, clock, meters);
        }
    }
}
