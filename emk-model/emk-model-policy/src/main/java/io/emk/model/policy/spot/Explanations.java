package io.emk.model.policy.spot;

import io.emk.model.policy.spot.SpotPlan.DeadlineOutlook;
import io.emk.model.policy.spot.SpotPlan.JobReport;
import io.emk.model.policy.spot.SpotPlan.OfferingReport;
import io.emk.model.policy.spot.SpotPlan.OfferingReport.Verdict;
import io.emk.model.types.offering.Market;
import io.emk.model.types.offering.Offering;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The words of a plan. */
record Explanations(
        SpotSettings settings,
        SpotSnapshot snapshot,
        WorkWise.Decision decision,
        JobReport jobs,
        List<OfferingReport> offerings,
        Collection<Fleet> fleets) {

    List<String> reasons() {
        List<String> reasons = new ArrayList<>(List.of(rule()));
        Allocation allocation = decision.allocation();
        for (Fleet fleet : fleets) {
            if (allocation.count(fleet) > 0) {
                reasons.add(Words.count(allocation.count(fleet), "instance") + " of " + fleet.offering
                        + ratio(fleet.offering) + ".");
            }
            if (allocation.count(fleet) > decision.wanted().count(fleet)) {
                reasons.add(fleet.offering + " is not scaled down yet, since starting it again would cost more.");
            }
            if (fleet.avoided()) {
                reasons.add("No more is asked of " + fleet.offering + ", which failed lately.");
            }
        }
        if (allocation.metLimit) {
            reasons.add("The limit of " + Words.count(settings.maxInstances(), "instance") + " allows no more.");
        }
        if (allocation.metBudget) {
            reasons.add("The budget of " + budget() + " allows no more.");
        }
        return reasons;
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        conflict().ifPresent(warnings::add);
        if (!jobs.readable()) {
            warnings.add("The queue cannot be read, so its backlog is projected from the last reading.");
        } else if (jobs.ageEstimated()) {
            warnings.add("The broker gives no age, so the oldest job's is estimated from the backlog's history. "
                    + "Publish jobs with a timestamp to make it exact.");
        }
        warnAboutPrices(warnings);
        for (Fleet fleet : fleets) {
            if (fleet.noticed > 0) {
                warnings.add("%s of %s: about to be taken back, and counted as lost."
                        .formatted(Words.count(fleet.noticed, "instance"), fleet.offering));
            }
            if (fleet.missing > fleet.noticed) {
                warnings.add("%s of %s: lost, or not ready within the start-up time of %s."
                        .formatted(
                                Words.count(fleet.missing - fleet.noticed, "instance"),
                                fleet.offering,
                                Words.time(settings.startUp())));
            }
        }
        if (decision.deadline() != DeadlineOutlook.TOO_LATE) {
            shortTolerance().ifPresent(warnings::add);
        }
        return warnings;
    }

    private Optional<String> shortTolerance() {
        Duration reaction = settings.startUp().plus(settings.cycle()).plus(settings.timePerJob());
        if (settings.tolerance().compareTo(reaction) > 0) {
            return Optional.empty();
        }
        return Optional.of(
                "The tolerance of %s is not above start-up plus a cycle plus a job (%s), so jobs can be late. Shorten the cycle."
                        .formatted(Words.time(settings.tolerance()), Words.time(reaction)));
    }

    private String rule() {
        String backlog = Words.count(jobs.backlog(), "job") + ", the oldest "
                + Words.time(jobs.oldestAge().truncatedTo(ChronoUnit.SECONDS)) + " old of "
                + Words.time(settings.tolerance()) + " allowed";
        return switch (decision.action()) {
            case IDLE -> "The queue is empty.";
            case CLEAR -> "Spot is cheap, so the queue is cleared (" + backlog + ").";
            case WAIT -> "No cheap spot is to be had and the delay is tolerable (" + backlog + ").";
            case KEEP_DEADLINE -> "The deadline needs work in this cycle (" + backlog + ").";
            case FALL_BACK -> "An interruption could make a job late, so only on-demand runs (" + backlog + ").";
            case HOLD ->
                jobs.readable()
                        ? "What runs is kept until it has paid for its start."
                        : "The queue cannot be read, so what runs is kept.";
        };
    }

    private Optional<String> conflict() {
        return Optional.ofNullable(
                switch (decision.deadline()) {
                    case KEPT -> null;
                    case TOO_LATE ->
                        "Some jobs look too old to be finished in time. They are worked off on demand."
                                + shortTolerance().map(cause -> " " + cause).orElse("");
                    case INSTANCE_LIMIT ->
                        "The deadline needs more than %s. Raise maxInstances or the tolerance."
                                .formatted(Words.count(settings.maxInstances(), "instance"));
                    case BUDGET ->
                        "The budget of %s conflicts with the deadline, and wins. Raise hourlyBudget or the tolerance."
                                .formatted(budget());
                });
    }

    private void warnAboutPrices(List<String> warnings) {
        for (OfferingReport report : offerings) {
            if (report.verdict() == Verdict.UNKNOWN) {
                warnings.add("%s is not used: its %s price is unknown."
                        .formatted(report.offering(), report.price() == null ? Market.SPOT : Market.ON_DEMAND));
            }
        }
        if (offerings.stream().anyMatch(report -> report.verdict() == Verdict.STALE)) {
            warnings.add("No spot is used: the prices are from %s, and are trusted for %s. Check the price feed."
                    .formatted(snapshot.prices().readAt(), Words.time(settings.maxPriceAge())));
        }
        if (settings.hourlyBudget().isPresent()
                && snapshot.prices().at(settings.onDemand(), snapshot.now()).isEmpty()) {
            warnings.add("The budget cannot count %s, whose price is unknown.".formatted(settings.onDemand()));
        }
    }

    private String ratio(Offering offering) {
        for (OfferingReport report : offerings) {
            if (report.offering().equals(offering) && report.ratio().isPresent()) {
                return ", at " + Math.round(100 * report.ratio().getAsDouble()) + "% of on-demand";
            }
        }
        return "";
    }

    private String budget() {
        return settings.hourlyBudget().map(BigDecimal::toPlainString).orElse("") + " USD an hour";
    }
}
