package io.emk.adapters.kubernetes.quota;

import io.emk.model.types.Resources;
import java.time.Instant;
import java.util.Map;

/**
 * The quotas as the API server listed them, and the most that we have written to each since. Use cannot pass a quota
 * and only we raise one, so together they bound what each namespace holds, however far a cache lags.
 */
record Listing(Map<String, ManagedQuota> quotas, Instant at, Map<String, Resources> writtenSince) {}
