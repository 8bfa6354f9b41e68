package io.emk.adapters.kubernetes.quota;

import static io.fabric8.crd.generator.annotation.AdditionalPrinterColumn.Type.DATE;
import static io.fabric8.crd.generator.annotation.AdditionalPrinterColumn.Type.NUMBER;

import io.emk.adapters.kubernetes.internal.EmkApi;
import io.emk.adapters.kubernetes.internal.TenantStatus;
import io.emk.adapters.spec.internal.TenantSpec;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Version;

/** The kind {@code Tenant}: a member of the pool whose {@code tenantSelector} picks it. Its name is its id. */
@Group(EmkApi.GROUP)
@Version(EmkApi.VERSION)
@Kind("Tenant")
@AdditionalPrinterColumn(name = "Pool", jsonPath = ".status.pool")
@AdditionalPrinterColumn(name = "Score", jsonPath = ".status.score", type = NUMBER)
@AdditionalPrinterColumn(name = "CPU", jsonPath = ".status.quota.cpu")
@AdditionalPrinterColumn(name = "CPU-Used", jsonPath = ".status.used.cpu")
@AdditionalPrinterColumn(name = "Memory", jsonPath = ".status.quota.memory")
@AdditionalPrinterColumn(name = "State", jsonPath = ".status.conditions[?(@.type==\"Ready\")].reason")
@AdditionalPrinterColumn(name = "Reason", jsonPath = ".status.reason", priority = 1)
@AdditionalPrinterColumn(name = "Age", jsonPath = ".metadata.creationTimestamp", type = DATE)
public final class TenantResource extends CustomResource<TenantSpec, TenantStatus> {
    @Override
    protected TenantSpec initSpec() {
        return new TenantSpec();
    }
}
