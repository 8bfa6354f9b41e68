package io.emk.model.types.host;

import java.time.Duration;
import java.time.Instant;

/**
 * How often a host has joined the cluster and how often it has failed.
 *
 * @param joins the times that it became a ready node
 * @param failures the times that it failed to provision, timed out or vanished
 * @param inARow the failures since it last joined
 * @param setAsideUntil when it may be tried again
 */
public record FailureRecord(int joins, int failures, int inARow, Instant setAsideUntil) {
    /** The record of a host that has never been tried. */
    public static final FailureRecord NONE = new FailureRecord(0, 0, 0, Instant.EPOCH);

    /** Refuses a negative count with an {@link IllegalArgumentException}. */
    public FailureRecord {
        if (joins < 0 || failures < 0 || inARow < 0) {
            throw new IllegalArgumentException("A host has %d joins and %d failures, %d in a row. Use zero or more."
                    .formatted(joins, failures, inARow));
        }
    }

    /** Returns (joins + 1) / (joins + failures + 2), Laplace's rule: 0.5 for a host that was never tried. */
    public double reliability() {
        return (joins + 1.0) / (joins + 2.0 + failures);
    }

    /** Returns the record after a successful join, which ends a run of failures. */
    public FailureRecord joined() {
        return new FailureRecord(joins + 1, failures, 0, Instant.EPOCH);
    }

    /** Returns the record after a failure. The back-off doubles with each failure in a row, up to {@code longest}. */
    public FailureRecord failed(Instant now, Duration first, Duration longest) {
        Duration doubled = first.multipliedBy(1L << Math.min(inARow, 20));
        return new FailureRecord(
                joins, failures + 1, inARow + 1, now.plus(doubled.compareTo(longest) < 0 ? doubled : longest));
    }
}
