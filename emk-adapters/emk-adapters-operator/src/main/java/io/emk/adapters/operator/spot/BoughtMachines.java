package io.emk.adapters.operator.spot;

import io.emk.adapters.kubernetes.internal.Events;
import io.emk.adapters.kubernetes.internal.Requests;
import io.emk.adapters.kubernetes.internal.clusterapi.MachineDeployment;
import io.emk.adapters.kubernetes.spot.SpotApplier;
import io.emk.adapters.kubernetes.spot.SpotScalerResource;
import io.emk.adapters.spec.internal.Reference;
import io.emk.adapters.spec.internal.ScalerSetup;
import io.emk.model.policy.spot.SpotPlan;
import io.emk.model.types.offering.Offering;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Remembers where a scaler has machines, and lets go of those in a MachineDeployment that is taken out of its spec. They would
 * otherwise be paid for for ever, outside its budget and its limit.
 */
record BoughtMachines(KubernetesClient client, SpotScalerResource scaler, Events events) {
    private static final Logger LOG = LoggerFactory.getLogger(BoughtMachines.class);

    /**
     * Returns the next {@code status.machineDeployments}, after an enforced plan.
     *
     * @param targets all that any scaler names, in the words of {@link SpotScalerResource#targets}
     */
    Map<String, Integer> after(SpotPlan plan, SpotApplier.Report report, Set<String> targets) {
        Map<Offering, Reference> named = ScalerSetup.of(scaler.getSpec()).machineDeployments();
        Map<String, Integer> bought = new TreeMap<>();
        // A scaler that names none has handed its machines over to an autoscaler.
        if (!named.isEmpty() && scaler.getStatus() != null && scaler.getStatus().machineDeployments != null) {
            bought.putAll(scaler.getStatus().machineDeployments);
        }
        bought.keySet().removeIf(name -> targets.contains("MachineDeployment " + name));
        // A plan that only holds on until the queue can be read keeps the workers, and asks for no replacements.
        boolean holdsOn = plan.action() == SpotPlan.Action.HOLD && !plan.jobs().readable();
        boolean replacementsRun = !holdsOn
                && report.failed().isEmpty()
                && plan.state().offerings().values().stream()
                        .allMatch(it -> it.starting().isEmpty());
        if (replacementsRun) {
            bought.entrySet().removeIf(it -> release(it.getKey(), it.getValue()));
        }
        plan.instances().forEach((offering, change) -> {
            int most = Math.max(change.before(), change.after());
            if (most > 0 && named.containsKey(offering)) {
                bought.put(String.valueOf(named.get(offering)), most);
            }
        });
        return bought;
    }

    /** Returns false if it is to be tried again. One that somebody else has raised, or that is autoscaled, is theirs now. */
    private boolean release(String name, int bought) {
        Reference reference = new Reference(name.replaceFirst("/.*", ""), name.replaceFirst(".*/", ""));
        try {
            MachineDeployment pool = MachineDeployment.fetch(client, reference).orElse(null);
            if (pool == null || pool.replicas() == 0 || pool.replicas() > bought || pool.isAutoscaled()) {
                return true;
            }
            if (pool.paused() || pool.whyNotScalable(client).isPresent()) {
                return false;
            }
            pool.scale(client, 0);
            events.normal(
                    scaler,
                    "Scaled",
                    "Scaled %s from %d to 0, as no offering names it.".formatted(pool, pool.replicas()));
            return true;
        } catch (KubernetesClientException e) {
            LOG.warn("MachineDeployment {} was not scaled to 0: {}", name, Requests.describe(e));
            return false;
        }
    }
}
