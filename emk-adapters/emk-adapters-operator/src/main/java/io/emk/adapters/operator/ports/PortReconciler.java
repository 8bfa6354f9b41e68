package io.emk.adapters.operator.ports;

import io.emk.adapters.kubernetes.Conditions;
import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.ports.PortKeeper;
import io.emk.adapters.kubernetes.ports.PortLedgerResource;
import io.emk.adapters.kubernetes.ports.PortLedgerResources;
import io.emk.adapters.kubernetes.ports.PortResult;
import io.emk.model.policy.ports.PortPlan.Outcome;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.MaxReconciliationInterval;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.retry.GradualRetry;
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
 * expires, and once a minute. The ledger's {@code Ready} condition says how that went.
 */
@ControllerConfiguration(
        name = "emk-ports",
        informer = @Informer(onUpdateFilter = OpenClaims.class),
        maxReconciliationInterval = @MaxReconciliationInterval(interval = 1, timeUnit = TimeUnit.MINUTES))
@GradualRetry(maxAttempts = Integer.MAX_VALUE, initialInterval = 500, maxInterval = 10_000)
public final class PortReconciler implements Reconciler<PortLedgerResource> {
    private static final Logger LOG = LoggerFactory.getLogger(PortReconciler.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);
    private static final Duration SOONEST = Duration.ofMillis(20);

    private final PortKeeper keeper;
    private final Informers informers;
    private final Clock clock;

    /** Creates a reconciler around a keeper whose ledgers are in the cluster, with that keeper's informers and clock. */
    public PortReconciler(PortKeeper keeper, Informers informers, Clock clock) {
        this.keeper = keeper;
        this.informers = informers;
        this.clock = clock;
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
            report(ledger, context, false, "MoveFailed", String.join(" ", result.messages()));
            return UpdateControl.<PortLedgerResource>noUpdate().rescheduleAfter(AFTER_FAILURE);
        }
        List<String> warnings = result.messages()
                .subList(result.moves().size(), result.messages().size());
        report(ledger, context, true, "InStep", String.join(" ", warnings));
        UpdateControl<PortLedgerResource> control = UpdateControl.noUpdate();
        return result.repairAt()
                .map(due -> Duration.between(clock.instant(), due))
                .map(wait -> control.rescheduleAfter(wait.isNegative() ? SOONEST : wait.plus(SOONEST)))
                .orElse(control);
    }

    // Not through UpdateControl, which would fail on a ledger that the repair has just deleted.
    private void report(
            PortLedgerResource ledger,
            Context<PortLedgerResource> context,
            boolean ready,
            String reason,
            String message) {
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
            String patch = context.getClient()
                    .getKubernetesSerialization()
                    .asJson(Map.of("status", Map.of("conditions", after)));
            context.getClient()
                    .resource(ledger)
                    .subresource("status")
                    .patch(PatchContext.of(PatchType.JSON_MERGE), patch);
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
                throw e;
            }
        }
    }
}
