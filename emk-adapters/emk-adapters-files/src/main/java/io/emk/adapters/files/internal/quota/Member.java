package io.emk.adapters.files.internal.quota;

import io.emk.adapters.files.Input;
import io.emk.model.types.Resources;
import io.emk.model.types.tenant.TenantObservation;

/** What a file says of a tenant beside its declaration: its use, and its place, for faults that show once all are read. */
record Member(Resources used, Input input, long line) {
    TenantObservation observation() {
        return used.isEmpty()
                ? TenantObservation.IDLE
                : TenantObservation.builder().used(used).build();
    }
}
