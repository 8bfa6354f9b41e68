package io.emk.model.types.tenant;

import io.emk.model.types.Resources;
import java.time.Instant;

/**
 * What was measured of a tenant's running pods.
 *
 * @param measuredAt when; old metrics are set aside
 * @param consumption what the pods really consume, as against what they request; empty if not measured
 * @param qos the service that they deliver; empty if not measured
 */
public record TenantMetrics(Instant measuredAt, Resources consumption, Qos qos) {}
