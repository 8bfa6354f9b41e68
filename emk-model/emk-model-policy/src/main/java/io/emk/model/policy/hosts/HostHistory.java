package io.emk.model.policy.hosts;

import io.emk.model.types.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is remembered of one host. It changes only when something happens, not as time passes. Immutable. */
public final class HostHistory {
    /** The history of a host that was never used. */
    public static final HostHistory NONE = builder().build();

    /** What a host is doing, as far as a clock runs for it. */
    public enum Stage {
        /** No clock runs. */
        FREE,
        /** It is chosen and a machine waits, yet has not taken it. */
        OFFERED,
        /** A machine holds it, and its node has not been ready yet. */
        PROVISIONING,
        /** Its node is ready and well used. */
        BUSY,
        /** Its node is ready and under-used. */
        IDLE,
        /** Its node has been ready and is not now. */
        UNREADY,
        /** It failed, and that has been counted. */
        FAILED,
        /** It is no longer registered. */
        GONE
    }

    /**
     * A machine's hold on a host.
     *
     * @param joinedAt when its node was first ready, if it has been
     */
    public record Loan(
            String machine, Instant since, @Nullable Instant joinedAt) {}

    /**
     * The room that a host had for pods when it was last a node, beside its daemons.
     *
     * @param size the host's size at the time; the figure lapses when that changes
     */
    public record Measure(Resources size, Resources room) {}

    private final String owner;
    private final Failures failures;
    private final Duration lentBefore;
    private final Stage stage;
    private final Instant stageSince;
    private final @Nullable Loan loan;
    private final @Nullable Measure measure;

    private HostHistory(Builder builder) {
        owner = builder.owner;
        failures = builder.failures;
        lentBefore = builder.lentBefore;
        stage = builder.stage;
        stageSince = builder.stageSince;
        loan = builder.loan;
        measure = builder.measure;
    }

    /** Starts from {@link #NONE}, to restore a history that was stored. */
    public static Builder builder() {
        return new Builder();
    }

    Builder toBuilder() {
        return builder()
                .owner(owner)
                .failures(failures)
                .lentBefore(lentBefore)
                .stage(stage, stageSince)
                .loan(loan)
                .measure(measure);
    }

    /** Returns the owner who is credited with the time lent. */
    public String owner() {
        return owner;
    }

    /** Returns the record of joins and failures. */
    public Failures failures() {
        return failures;
    }

    /** Returns the length of the loans that have ended. */
    public Duration lentBefore() {
        return lentBefore;
    }

    /** Returns the length of all loans, with the present one up to an instant. */
    public Duration lent(Instant now) {
        return loan == null || now.isBefore(loan.since())
                ? lentBefore
                : lentBefore.plus(Duration.between(loan.since(), now));
    }

    /** Returns the stage. */
    public Stage stage() {
        return stage;
    }

    /** Returns when the stage began. */
    public Instant stageSince() {
        return stageSince;
    }

    /** Returns the present loan. */
    public Optional<Loan> loan() {
        return Optional.ofNullable(loan);
    }

    /** Returns the room that was last measured. */
    public Optional<Measure> measure() {
        return Optional.ofNullable(measure);
    }

    /** Moves to a stage, and leaves the clock running if the host is there already. */
    HostHistory at(Stage next, Instant now) {
        return next == stage ? this : toBuilder().stage(next, now).build();
    }

    boolean hasLasted(Duration time, Instant now) {
        return !now.isBefore(stageSince.plus(time));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HostHistory that
                && owner.equals(that.owner)
                && failures.equals(that.failures)
                && lentBefore.equals(that.lentBefore)
                && stage == that.stage
                && stageSince.equals(that.stageSince)
                && Objects.equals(loan, that.loan)
                && Objects.equals(measure, that.measure);
    }

    @Override
    public int hashCode() {
        return Objects.hash(owner, failures, lentBefore, stage, stageSince, loan, measure);
    }

    @Override
    public String toString() {
        return "%s since %s, %s, %s".formatted(stage, stageSince, loan, failures);
    }

    /** Collects the parts of a {@link HostHistory}. Not thread-safe. */
    public static final class Builder {
        private String owner = "";
        private Failures failures = Failures.NONE;
        private Duration lentBefore = Duration.ZERO;
        private Stage stage = Stage.FREE;
        private Instant stageSince = Instant.EPOCH;
        private @Nullable Loan loan;
        private @Nullable Measure measure;

        private Builder() {}

        /** Sets {@link HostHistory#owner}. */
        public Builder owner(String owner) {
            this.owner = owner;
            return this;
        }

        /** Sets {@link HostHistory#failures}. */
        public Builder failures(Failures failures) {
            this.failures = failures;
            return this;
        }

        /** Sets {@link HostHistory#lentBefore}. */
        public Builder lentBefore(Duration lentBefore) {
            this.lentBefore = lentBefore;
            return this;
        }

        /** Sets the stage and when it began. */
        public Builder stage(Stage stage, Instant since) {
            this.stage = stage;
            this.stageSince = since;
            return this;
        }

        /** Sets the present loan, or none. */
        public Builder loan(@Nullable Loan loan) {
            this.loan = loan;
            return this;
        }

        /** Sets the measured room, or none. */
        public Builder measure(@Nullable Measure measure) {
            this.measure = measure;
            return this;
        }

        /** Returns the history. */
        public HostHistory build() {
            return new HostHistory(this);
        }
    }

    /**
     * How often a host has joined the cluster and how often it has failed.
     *
     * @param joins the times that it became a ready node
     * @param failures the times that it failed to provision, timed out or vanished
     * @param inARow the failures since it last joined
     * @param setAsideUntil when it may be tried again
     */
    public record Failures(int joins, int failures, int inARow, Instant setAsideUntil) {
        /** The record of a host that has never been tried. */
        public static final Failures NONE = new Failures(0, 0, 0, Instant.EPOCH);

        /** Refuses a negative count with an {@link IllegalArgumentException}. */
        public Failures {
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
        public Failures joined() {
            return new Failures(joins + 1, failures, 0, Instant.EPOCH);
        }

        /** Returns the record after a failure. The back-off doubles with each failure in a row, up to {@code longest}. */
        public Failures failed(Instant now, Duration first, Duration longest) {
            Duration doubled = first.multipliedBy(1L << Math.min(inARow, 20));
            return new Failures(
                    joins, failures + 1, inARow + 1, now.plus(doubled.compareTo(longest) < 0 ? doubled : longest));
        }
    }
}
