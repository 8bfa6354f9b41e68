package io.emk.adapters.kubernetes.spot;

import static io.fabric8.crd.generator.annotation.AdditionalPrinterColumn.Type.DATE;
import static io.fabric8.crd.generator.annotation.AdditionalPrinterColumn.Type.INTEGER;

import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.internal.spot.SpotScalerStatus;
import io.emk.adapters.spec.Mode;
import io.emk.adapters.spec.internal.ScalerSetup;
import io.emk.adapters.spec.internal.SpotScalerSpec;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.Set;

/** The kind {@code SpotScaler}: one queue, the Deployment that works it, and the machines that may run it. */
@Group(EmkApi.GROUP)
@Version(EmkApi.VERSION)
@Kind("SpotScaler")
@AdditionalPrinterColumn(name = "Mode", jsonPath = ".status.mode")
@AdditionalPrinterColumn(name = "Action", jsonPath = ".status.action")
@AdditionalPrinterColumn(name = "Backlog", jsonPath = ".status.jobMonitor.backlog", type = INTEGER)
@AdditionalPrinterColumn(name = "Replicas", jsonPath = ".status.replicas", type = INTEGER)
@AdditionalPrinterColumn(name = "Deadline", jsonPath = ".status.conditions[?(@.type==\"DeadlineKept\")].reason")
@AdditionalPrinterColumn(name = "State", jsonPath = ".status.conditions[?(@.type==\"Ready\")].reason")
@AdditionalPrinterColumn(name = "Age", jsonPath = ".metadata.creationTimestamp", type = DATE)
public final class SpotScalerResource extends CustomResource<SpotScalerSpec, SpotScalerStatus> {
    @Override
    protected SpotScalerSpec initSpec() {
        return new SpotScalerSpec();
    }

    /** Returns whether the mode is {@code Enforce}. */
    public boolean enforces() {
        return getSpec().mode == Mode.ENFORCE;
    }

    /** Returns what it scales, in words such as {@code Deployment jobs/worker}: nothing if its spec is faulty. */
    public Set<String> targets() {
        try {
            return ScalerSetup.of(getSpec()).targets();
        } catch (IllegalArgumentException scalesNothing) {
            return Set.of();
        }
    }
}
