package io.emk.adapters.kubernetes.quota;

import io.emk.model.types.Resources;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** What came of applying a plan. Everything is by namespace. */
public final class QuotaApplyReport {
    final Map<String, Resources> written = new ConcurrentHashMap<>();
    final Set<String> removed = ConcurrentHashMap.newKeySet();
    final Set<String> deferred = ConcurrentHashMap.newKeySet();
    final Map<String, Problem> failed = new ConcurrentHashMap<>();
    final AtomicInteger writes = new AtomicInteger();

    QuotaApplyReport() {}

    /** Returns the report of applying nothing. */
    public static QuotaApplyReport empty() {
        return new QuotaApplyReport();
    }

    /** Returns the quotas that were written, as they now stand. */
    public Map<String, Resources> written() {
        return Collections.unmodifiableMap(written);
    }

    /** Returns where the quota was removed, because the tenant has left the pool. */
    public Set<String> removed() {
        return Collections.unmodifiableSet(removed);
    }

    /** Returns the changes that were not safe to make yet. Plan again to make them. */
    public Set<String> deferred() {
        return Collections.unmodifiableSet(deferred);
    }

    /** Returns the changes that the API server refused, or did not answer. */
    public Map<String, Problem> failed() {
        return Collections.unmodifiableMap(failed);
    }

    /** Returns how many writes to quotas succeeded. A change that lowers one resource and raises another takes two. */
    public int writes() {
        return writes.get();
    }
}
