package io.emk.model.policy.quota;

import io.emk.model.policy.quota.internal.History;
import io.emk.model.policy.quota.internal.HistoryFormat;
import java.time.Instant;
import java.util.Arrays;
import java.util.OptionalDouble;

/**
 * What one cycle remembers for the next: each tenant's decayed usage, since when it has been blocked, the room that is
 * held for it, and the last minute's evictions. Immutable. If it is lost, no quota is overcommitted: fairness starts
 * again from present use, and room that was held for a service's return is open to others.
 */
public final class QuotaState {
    /** Remembers nothing. */
    public static final QuotaState EMPTY = new QuotaState(History.EMPTY);

    final History history;

    QuotaState(History history) {
        this.history = history;
    }

    /**
     * Reads what {@link #format} wrote, in this or an earlier release.
     *
     * @throws IllegalArgumentException naming the line, if the text is damaged, cut short or of a later version
     */
    public static QuotaState parse(String text) {
        return new QuotaState(HistoryFormat.parse(text));
    }

    /** Returns the state as versioned text, with one line for each tenant. */
    public String format() {
        return HistoryFormat.format(history);
    }

    /** Returns the time of the snapshot that this state comes from. */
    public Instant updatedAt() {
        return history.at();
    }

    /** Returns the tenant's dominant share of the pool, averaged over time; empty if it is not remembered. */
    public OptionalDouble averageShare(String id) {
        int row = Arrays.asList(history.keys()).indexOf(id);
        return row < 0 ? OptionalDouble.empty() : OptionalDouble.of(history.averageShare()[row]);
    }

    @Override
    public String toString() {
        return "QuotaState[%d tenants at %s]".formatted(history.keys().length, history.at());
    }
}
