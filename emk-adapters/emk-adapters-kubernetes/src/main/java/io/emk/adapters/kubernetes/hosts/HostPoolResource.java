package io.emk.adapters.kubernetes.hosts;

import static io.fabric8.crd.generator.annotation.AdditionalPrinterColumn.Type.DATE;
import static io.fabric8.crd.generator.annotation.AdditionalPrinterColumn.Type.INTEGER;

import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.internal.hosts.HostPoolStatus;
import io.emk.adapters.spec.internal.HostPoolSpec;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Version;

/** The kind {@code HostPool}: a MachineDeployment, and the lent hosts that it may grow onto. */
@Group(EmkApi.GROUP)
@Version(EmkApi.VERSION)
@Kind("HostPool")
@AdditionalPrinterColumn(name = "Mode", jsonPath = ".spec.mode")
@AdditionalPrinterColumn(name = "Replicas", jsonPath = ".status.replicas", type = INTEGER)
@AdditionalPrinterColumn(name = "Desired", jsonPath = ".status.desiredReplicas", type = INTEGER)
@AdditionalPrinterColumn(name = "Usable", jsonPath = ".status.usableHosts", type = INTEGER)
@AdditionalPrinterColumn(name = "State", jsonPath = ".status.conditions[?(@.type==\"Ready\")].reason")
@AdditionalPrinterColumn(name = "Age", jsonPath = ".metadata.creationTimestamp", type = DATE)
public final class HostPoolResource extends CustomResource<HostPoolSpec, HostPoolStatus> {
    @Override
    protected HostPoolSpec initSpec() {
        return new HostPoolSpec();
    }

    /** Returns whether it changes anything beyond its status: not under {@code Recommend}, nor while it is being deleted. */
    public boolean acts() {
        return getSpec().mode != HostPoolSpec.Mode.RECOMMEND && !isMarkedForDeletion();
    }
}
