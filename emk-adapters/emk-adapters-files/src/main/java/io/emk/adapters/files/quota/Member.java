package io.emk.adapters.files.quota;

import io.emk.adapters.files.InputException;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.Tenant;
import io.emk.model.types.tenant.TenantObservation;

/** A tenant and where it was declared, for problems that show only once all are read. */
record Member(Tenant tenant, Resources used, String source, long line) {
    TenantObservation observation() {
        return used.isEmpty()
                ? TenantObservation.IDLE
                : TenantObservation.builder().used(used).build();
    }

    InputException error(String problem) {
        return new InputException(source, line, problem);
    }
}
