package io.emk.model.policy.hosts;

import io.emk.model.types.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of one host. It changes only when something happens, not as time passes.
 *
 * @param owner the owner who is credited with the time lent
 * @param failures the record of joins and failures
 * @param lentBefore the length of the loans that have ended
 * @param stageSince when the stage began
 * @param loan the present loan
 * @param measure the room that was last measured
 */
public record HostHistory(
        String owner,
        Failures failures,
        Duration lentBefore,
        Stage stage,
        Instant stageSince,
        Optional<Loan> loan,
        Optional<Measure> measure) {
    /** The history of a host that was never used. */
    public static final HostHistory NONE = new HostHistory(
            "", Failures.NONE, Duration.ZERO, Stage.FREE, Instant.EPOCH, Optional.empty(), Optional.empty());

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

    /** Returns the length of all loans, with the present one up to an instant. */
    public Duration lent(Instant now) {
        Instant since = loan.map(Loan::since).filter(now::isAfter).orElse(now);
        return lentBefore.plus(Duration.between(since, now));
    }

    boolean hasLasted(Duration time, Instant now) {
        return !now.isBefore(stageSince.plus(time));
    }

    boolean isLentTo(String machine) {
        return loan.filter(open -> open.machine().equals(machine)).isPresent();
    }

    /** Moves to a stage, and leaves the clock running if the host is there already. */
    HostHistory at(Stage next, Instant now) {
        return next == stage ? this : new HostHistory(owner, failures, lentBefore, next, now, loan, measure);
    }

    /** Opens a loan to the machine in place of any other, unless it is open already. */
    HostHistory lentTo(String machine, String lender, Instant now) {
        Optional<Loan> opened = Optional.of(new Loan(machine, now, null));
        return isLentTo(machine)
                ? new HostHistory(lender, failures, lentBefore, stage, stageSince, loan, measure)
                : new HostHistory(lender, failures, lent(now), Stage.PROVISIONING, now, opened, measure);
    }

    /** Notes that the host is a ready node with this room. The first time in a loan, that counts as a join. */
    HostHistory seenReady(Measure room, Instant now) {
        Loan open = loan.orElseThrow();
        boolean joins = open.joinedAt() == null;
        Optional<Loan> joined = joins ? Optional.of(new Loan(open.machine(), open.since(), now)) : loan;
        Failures tally = joins ? failures.joined() : failures;
        return new HostHistory(owner, tally, lentBefore, stage, stageSince, joined, Optional.of(room));
    }

    /** Ends the loan, if there is one. */
    HostHistory returned(Instant now) {
        return loan.isEmpty()
                ? this
                : new HostHistory(owner, failures, lent(now), Stage.FREE, now, Optional.empty(), measure);
    }

    /** Counts a failure once, however many plans see it. */
    HostHistory failed(HostSettings settings, Instant now) {
        Failures more = failures.failed(now, settings.firstBackOff, settings.longestBackOff);
        return stage == Stage.FAILED
                ? this
                : new HostHistory(owner, more, lentBefore, Stage.FAILED, now, loan, measure);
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
        Failures joined() {
            return new Failures(joins + 1, failures, 0, Instant.EPOCH);
        }

        /** Returns the record after a failure. The back-off doubles with each failure in a row, up to {@code longest}. */
        Failures failed(Instant now, Duration first, Duration longest) {
            Duration doubled = first.multipliedBy(1L << Math.min(inARow, 20));
            return new Failures(
                    joins, failures + 1, inARow + 1, now.plus(doubled.compareTo(longest) < 0 ? doubled : longest));
        }
    }
}
