package io.emk.adapters.operator.quota;

import io.emk.adapters.kubernetes.Informers;
import io.emk.adapters.kubernetes.internal.Events;
import io.emk.adapters.kubernetes.quota.QuotaSnapshotReader;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/**
 * What the reports of all pools share.
 *
 * @param client sends each request once
 * @param ownerRole null unless isolation is on
 */
record Services(
        KubernetesClient client,
        Informers informers,
        Clock clock,
        MeterRegistry meters,
        @Nullable String ownerRole,
        QuotaSnapshotReader reader,
        StatusWriter statuses,
        Events events) {}
